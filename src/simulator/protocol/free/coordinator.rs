//! The coordinator of `barrier-free`. It gives one order, for many
//! generations, and then waits for each cell's answer.

use super::{FreeLetter, FreeMessage};
use crate::life::Grid;
use crate::simulator::protocol::{Address, Barrier, ProtocolError};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FreeCoordinator {
    barrier: Barrier,
    /// The board after each generation. The boards are filled in as the cells answer.
    boards: Vec<Grid>,
}

impl FreeCoordinator {
    /// Puts an order for every cell of `board` in `outbox`: run the
    /// generations from `first` to `until`.
    pub fn order(
        board: &Grid,
        first: u64,
        until: u64,
        outbox: &mut Vec<FreeLetter>,
    ) -> FreeCoordinator {
        for (cell, &state) in board.cells().iter().enumerate() {
            outbox.push(FreeLetter {
                from: Address::Coordinator,
                to: Address::cell(cell),
                generation: first,
                message: FreeMessage::Run { state, until },
            });
        }
        let mut barrier = Barrier::open(board.size().cells());
        barrier.close();
        let boards = vec![board.clone(); (until - first + 1) as usize];
        FreeCoordinator { barrier, boards }
    }

    /// Takes one cell's answer.
    pub fn handle(&mut self, letter: FreeLetter) -> Result<(), ProtocolError> {
        let (Address::Cell(id), FreeMessage::Done { states }) = (letter.from, letter.message)
        else {
            return Err(ProtocolError::OutOfTurn);
        };
        for (board, state) in self.boards.iter_mut().zip(states) {
            board.cells_mut()[id.index()] = state;
        }
        self.barrier.arrive(id.index());
        Ok(())
    }

    pub fn barrier(&self) -> &Barrier {
        &self.barrier
    }

    /// The board after each generation. Empty until every cell has answered.
    pub fn boards(&self) -> &[Grid] {
        if self.barrier.is_open() {
            &self.boards
        } else {
            &[]
        }
    }
}
