//! The coordinator of a lab: the real one, perhaps with a barrier left out.

use crate::life::Grid;
use crate::protocol::{Address, Coordinator, Letter, Message, Outbox, Phase, ProtocolError, Stage};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct LabCoordinator {
    /// Gives the orders. It takes the answers too, unless a barrier is missing: they then come
    /// out of turn, which it would refuse.
    real: Coordinator,
    /// The phase at whose end it does not wait.
    pub missing_barrier: Option<Phase>,
    first_generation: u64,
    /// By generation, from the first.
    generations: Vec<Answers>,
}

/// What has been heard of one generation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Answers {
    counted: usize,
    committed: usize,
    board: Grid,
}

impl Answers {
    fn is_whole(&self) -> bool {
        self.committed == self.board.size().cells()
    }
}

impl LabCoordinator {
    /// `board` is number `first`.
    pub fn new(board: &Grid, first: u64, generations: u64) -> LabCoordinator {
        let nothing_yet = Answers {
            counted: 0,
            committed: 0,
            board: board.clone(),
        };
        LabCoordinator {
            real: Coordinator::new(board.clone(), first),
            missing_barrier: None,
            first_generation: first + 1,
            generations: vec![nothing_yet; generations as usize],
        }
    }

    pub fn may_begin(&self) -> bool {
        let stage = self.real.stage();
        let past_the_last = self.first_generation + self.generations.len() as u64;
        if stage.next().generation == past_the_last {
            return false;
        }
        if self.missing_barrier.is_none() {
            return self.real.barrier().is_open();
        }
        stage.generation < self.first_generation
            || self.missing_barrier == Some(stage.phase)
            || self.all_have_answered(stage)
    }

    pub fn begin_next_phase(&mut self, outbox: &mut Outbox) -> Stage {
        self.real.begin_next_phase(outbox);
        self.real.stage()
    }

    /// Says which phase the letter completes, if any.
    pub fn handle(&mut self, letter: Letter) -> Result<Option<Phase>, ProtocolError> {
        let answers = &mut self.generations[(letter.generation - self.first_generation) as usize];
        if self.missing_barrier.is_none() {
            self.real.handle(letter)?;
            if self.real.generation_is_over() {
                answers.board = self.real.board().clone();
            }
        } else if let Address::Cell(cell) = letter.from
            && let Message::Committed { verdict } = letter.message
        {
            answers.board.cells_mut()[cell.index()] = verdict.state;
        }

        let phase = letter.message.kind().phase();
        match phase {
            Phase::Count => answers.counted += 1,
            Phase::Commit => answers.committed += 1,
        }
        let generation = letter.generation;
        Ok(self
            .all_have_answered(Stage { generation, phase })
            .then_some(phase))
    }

    fn all_have_answered(&self, stage: Stage) -> bool {
        let answers = &self.generations[(stage.generation - self.first_generation) as usize];
        let heard = match stage.phase {
            Phase::Count => answers.counted,
            Phase::Commit => answers.committed,
        };
        heard == answers.board.size().cells()
    }

    /// The boards that every cell has reported for, in order.
    pub fn collected(&self) -> impl Iterator<Item = &Grid> {
        let whole = self
            .generations
            .iter()
            .take_while(|answers| answers.is_whole());
        whole.map(|answers| &answers.board)
    }

    pub fn has_every_board(&self) -> bool {
        self.generations.last().is_some_and(Answers::is_whole)
    }

    /// The numbers of the cells that the real coordinator's barrier lacks.
    pub fn waiting_for(&self) -> impl Iterator<Item = usize> {
        self.real.barrier().waiting_for()
    }
}
