//! The coordinator. It gives the orders: count, then commit, then count again.
//!
//! Each phase ends with a barrier: the coordinator waits for one answer from
//! every cell before it gives the next order.

use super::{Address, CellId, Letter, Message, Outbox, ProtocolError};
use crate::life::{Grid, Tally};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// The derives give each phase its name in a trace.
#[derive(strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Phase {
    Count,
    Commit,
}

/// One phase of one generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stage {
    pub generation: u64,
    pub phase: Phase,
}

impl Stage {
    pub fn next(self) -> Stage {
        match self.phase {
            Phase::Count => Stage {
                generation: self.generation,
                phase: Phase::Commit,
            },
            Phase::Commit => Stage {
                generation: self.generation + 1,
                phase: Phase::Count,
            },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Coordinator {
    stage: Stage,
    barrier: Barrier,
    /// The tally that each cell reported in the last count phase.
    tallies: Vec<Tally>,
    /// Filled in as the cells commit, so it is a mix of old and new.
    next_board: Grid,
    /// The last whole board: the only one that is ever shown.
    board: Grid,
}

impl Coordinator {
    /// Closes the barrier, and puts an order for every cell in `outbox`.
    pub fn begin_next_phase(&mut self, outbox: &mut Outbox) {
        self.stage = self.stage.next();
        self.barrier.close();
        let order = match self.stage.phase {
            Phase::Count => Message::Count { edit: None },
            Phase::Commit => Message::Commit,
        };
        for cell in 0..self.board.size().cells() {
            outbox.push(Letter {
                from: Address::Coordinator,
                to: Address::Cell(CellId::new(cell)),
                generation: self.stage.generation,
                message: order,
            });
        }
    }

    /// Takes one cell's answer.
    pub fn handle(&mut self, letter: Letter) -> Result<(), ProtocolError> {
        let cell = self.check_sender(letter)?;
        match (self.stage.phase, letter.message) {
            (Phase::Count, Message::Counted { tally }) => {
                self.tallies[cell] = tally;
            }
            (Phase::Commit, Message::Committed { verdict }) => {
                self.next_board.cells_mut()[cell] = verdict.state;
            }
            (_, other) => return Err(ProtocolError::Unexpected(other)),
        }
        self.barrier.arrive(cell);
        if self.generation_is_over() {
            self.board = self.next_board.clone();
        }
        Ok(())
    }

    /// Returns the sender's number, or an error if we do not await it.
    fn check_sender(&self, letter: Letter) -> Result<usize, ProtocolError> {
        let expected = self.stage.generation;
        let got = letter.generation;
        if got != expected {
            return Err(ProtocolError::WrongGeneration { expected, got });
        }
        match letter.from {
            Address::Cell(id) if self.barrier.awaits(id) => Ok(id.index()),
            _ => Err(ProtocolError::Unexpected(letter.message)),
        }
    }

    pub fn generation_is_over(&self) -> bool {
        self.stage.phase == Phase::Commit && self.barrier.is_open()
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn barrier(&self) -> &Barrier {
        &self.barrier
    }

    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    pub fn board(&self) -> &Grid {
        &self.board
    }

    /// Starts as if `generation` had just been committed, giving `board`.
    pub fn new(board: Grid, generation: u64) -> Coordinator {
        let cells = board.size().cells();
        let phase = Phase::Commit;
        Coordinator {
            stage: Stage { generation, phase },
            barrier: Barrier::open(cells),
            tallies: vec![Tally::default(); cells],
            next_board: board.clone(),
            board,
        }
    }
}

/// A roll call: once closed, it opens when everyone has arrived.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Barrier {
    /// For each party, `true` if it is still to arrive.
    awaited: Vec<bool>,
    /// How many of `awaited` are true.
    missing: usize,
}

impl Barrier {
    pub fn open(parties: usize) -> Barrier {
        Barrier {
            awaited: vec![false; parties],
            missing: 0,
        }
    }

    pub fn close(&mut self) {
        self.awaited.fill(true);
        self.missing = self.awaited.len();
    }

    fn awaits(&self, cell: CellId) -> bool {
        self.awaited[cell.index()]
    }

    pub fn arrive(&mut self, number: usize) {
        self.awaited[number] = false;
        self.missing -= 1;
    }

    pub fn is_open(&self) -> bool {
        self.missing == 0
    }

    /// Returns the numbers of the parties that have not yet arrived.
    pub fn waiting_for(&self) -> impl Iterator<Item = usize> {
        (0..self.awaited.len()).filter(|&number| self.awaited[number])
    }
}
