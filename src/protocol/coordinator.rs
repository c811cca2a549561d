//! The coordinator. It gives the orders, and a barrier is nothing but its waiting for every answer.

use super::{Address, CellId, Letter, Message, ProtocolError};
use crate::life::{Grid, Tally};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    Count,
    Commit,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Coordinator {
    generation: u64,
    phase: Phase,
    /// By cell: whether its answer in this phase is still to come.
    awaited: Vec<bool>,
    /// How many of `awaited` are true.
    missing: usize,
    tallies: Vec<Tally>,
    /// Each cell's state as it last reported it.
    collected: Grid,
    /// The last whole board. Where it differs from `collected`, it has been edited.
    board: Grid,
}

impl Coordinator {
    /// Hands `outbox` an order for every cell, and closes the barrier.
    pub fn begin(&mut self, phase: Phase, generation: u64, mut outbox: impl FnMut(Letter)) {
        debug_assert!(self.barrier_is_open(), "the phase before has not ended");
        (self.phase, self.generation) = (phase, generation);
        self.awaited.fill(true);
        self.missing = self.awaited.len();

        let states = self.board.cells().iter().zip(self.collected.cells());
        for (cell, (&wanted, &reported)) in states.enumerate() {
            let message = match phase {
                Phase::Count => Message::Count {
                    edit: (wanted != reported).then_some(wanted),
                },
                Phase::Commit => Message::Commit,
            };
            outbox(Letter {
                from: Address::Coordinator,
                to: Address::cell(cell),
                generation,
                message,
            });
        }
    }

    /// Takes one cell's answer.
    #[inline(always)]
    pub fn handle(&mut self, letter: Letter) -> Result<(), ProtocolError> {
        if letter.generation != self.generation {
            return Err(ProtocolError::WrongGeneration {
                expected: self.generation,
                got: letter.generation,
            });
        }
        let cell = match letter.from {
            Address::Cell(cell) if self.awaited[cell.index()] => cell.index(),
            _ => return Err(ProtocolError::Unexpected(letter.message)),
        };
        match (self.phase, letter.message) {
            (Phase::Count, Message::Counted { tally }) => self.tallies[cell] = tally,
            (Phase::Commit, Message::Committed(verdict)) => {
                self.collected.cells_mut()[cell] = verdict.state
            }
            (_, other) => return Err(ProtocolError::Unexpected(other)),
        }
        self.awaited[cell] = false;
        self.missing -= 1;

        if self.barrier_is_open() && self.phase == Phase::Commit {
            self.board
                .cells_mut()
                .copy_from_slice(self.collected.cells());
        }
        Ok(())
    }

    pub fn barrier_is_open(&self) -> bool {
        self.missing == 0
    }

    /// The cells that keep the barrier closed.
    pub fn waiting_for(&self) -> impl Iterator<Item = CellId> {
        (0..)
            .zip(&self.awaited)
            .filter_map(|(cell, &awaited)| awaited.then_some(CellId::new(cell)))
    }

    pub fn board(&self) -> &Grid {
        &self.board
    }

    /// What each cell reported in the last count phase.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// Replaces the board, between generations. The changes reach the cells with the next `Count`.
    pub fn edit(&mut self, board: Grid) {
        self.board = board;
    }

    pub fn new(board: Grid) -> Coordinator {
        let cells = board.size().cells();
        Coordinator {
            generation: 0,
            phase: Phase::Commit,
            awaited: vec![false; cells],
            missing: 0,
            tallies: vec![Tally::default(); cells],
            collected: board.clone(),
            board,
        }
    }
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Phase::Count => "count",
            Phase::Commit => "commit",
        }
    }
}
