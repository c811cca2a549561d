//! Who gives the orders in a lab: the real coordinator, or a script that leaves out one barrier.

use crate::life::Grid;
use crate::protocol::{Address, CellId, Coordinator, Letter, Message, Phase, ProtocolError};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Boss {
    orders: Orders,
    first_generation: u64,
    /// Phases are numbered from 0, two for each generation.
    phases_begun: usize,
    /// By phase.
    answers: Vec<usize>,
    /// By generation, as far as it has been collected.
    boards: Vec<Grid>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Orders {
    Real(Coordinator),
    /// Does not wait at the end of this phase.
    Script(Phase),
}

impl Boss {
    pub fn new(board: &Grid, first: u64, generations: u64, missing_barrier: Option<Phase>) -> Boss {
        Boss {
            orders: missing_barrier.map_or_else(
                || Orders::Real(Coordinator::new(board.clone())),
                Orders::Script,
            ),
            first_generation: first + 1,
            phases_begun: 0,
            answers: vec![0; 2 * generations as usize],
            boards: vec![board.clone(); generations as usize],
        }
    }

    fn cells(&self) -> usize {
        self.boards[0].size().cells()
    }

    fn phase(&self, number: usize) -> (Phase, u64) {
        (
            [Phase::Count, Phase::Commit][number % 2],
            self.first_generation + number as u64 / 2,
        )
    }

    pub fn skips_barrier(&self, phase: Phase) -> bool {
        self.orders == Orders::Script(phase)
    }

    pub fn may_begin(&self) -> bool {
        self.phases_begun < self.answers.len()
            && match (&self.orders, self.phases_begun.checked_sub(1)) {
                (Orders::Real(coordinator), _) => coordinator.barrier_is_open(),
                (_, Some(last)) => {
                    self.skips_barrier(self.phase(last).0) || self.answers[last] == self.cells()
                }
                (_, None) => true,
            }
    }

    pub fn begin(&mut self, mut outbox: impl FnMut(Letter)) -> (Phase, u64) {
        let (phase, generation) = self.phase(self.phases_begun);
        self.phases_begun += 1;
        match &mut self.orders {
            Orders::Real(coordinator) => coordinator.begin(phase, generation, outbox),
            Orders::Script(_) => {
                let message = if phase == Phase::Count {
                    Message::Count { edit: None }
                } else {
                    Message::Commit
                };
                for to in (0..self.cells()).map(Address::cell) {
                    outbox(Letter {
                        from: Address::Coordinator,
                        to,
                        generation,
                        message,
                    });
                }
            }
        }
        (phase, generation)
    }

    /// Says which phase the letter completes, if any.
    pub fn handle(&mut self, letter: Letter) -> Result<Option<Phase>, ProtocolError> {
        let index = (letter.generation - self.first_generation) as usize;
        let number = 2 * index + usize::from(matches!(letter.message, Message::Committed(_)));
        match (&mut self.orders, letter.from, letter.message) {
            (Orders::Real(coordinator), ..) => {
                coordinator.handle(letter)?;
                if coordinator.barrier_is_open() {
                    self.boards[index] = coordinator.board().clone();
                }
            }
            (_, Address::Cell(cell), Message::Committed(verdict)) => {
                self.boards[index].cells_mut()[cell.index()] = verdict.state
            }
            _ => {}
        }
        self.answers[number] += 1;
        Ok((self.answers[number] == self.cells()).then_some(self.phase(number).0))
    }

    /// The boards that every cell has reported for.
    pub fn collected(&self) -> &[Grid] {
        &self.boards[..self
            .answers
            .chunks(2)
            .take_while(|answers| answers[1] == self.cells())
            .count()]
    }

    /// Whom the real coordinator's barrier lacks.
    pub fn waiting_for(&self) -> Vec<CellId> {
        match &self.orders {
            Orders::Real(coordinator) => coordinator.waiting_for().collect(),
            Orders::Script(_) => Vec::new(),
        }
    }
}
