//! The coordinator of a lab: the real `Coordinator`, perhaps with a barrier left out.

use super::Protocol;
use crate::labs::Experiment;
use crate::life::Grid;
use crate::simulator::protocol::{
    Address, Cell, CellId, Coordinator, Letter, Message, Outbox, Phase, ProtocolError, Stage,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::labs) struct LabCoordinator {
    /// Sends the orders. `real` also receives the answers, unless a barrier is missing. Answers then
    /// come out of turn, and `real` would refuse them.
    real: Coordinator,
    /// The phase after which the coordinator does not wait.
    pub missing_barrier: Option<Phase>,
    first_generation: u64,
    /// `answers` and `boards` have an entry for each generation, starting at `first_generation`.
    answers: Vec<AnswerCounts>,
    boards: Vec<Grid>,
    /// The number of `boards` for which every cell has reported its state.
    whole_boards: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct AnswerCounts {
    counted: usize,
    committed: usize,
}

impl LabCoordinator {
    fn all_have_answered(&self, stage: Stage) -> bool {
        let answers = &self.answers[(stage.generation - self.first_generation) as usize];
        let heard = match stage.phase {
            Phase::Count => answers.counted,
            Phase::Commit => answers.committed,
        };
        heard == self.real.board().size().cells()
    }

    /// Returns the numbers of the cells that the real coordinator is waiting for.
    pub fn waiting_for(&self) -> impl Iterator<Item = usize> {
        self.real.barrier().waiting_for()
    }
}

impl Protocol for LabCoordinator {
    type Cell = Cell;
    type Letter = Letter;
    const HAS_PHASES: bool = true;

    fn start(experiment: &Experiment, _outbox: &mut Outbox) -> LabCoordinator {
        let generations = experiment.generations as usize;
        LabCoordinator {
            real: Coordinator::new(experiment.board.clone(), experiment.first),
            missing_barrier: None,
            first_generation: experiment.first + 1,
            answers: vec![AnswerCounts::default(); generations],
            boards: vec![experiment.board.clone(); generations],
            whole_boards: 0,
        }
    }

    fn new_cell(id: CellId, experiment: &Experiment) -> Cell {
        Cell::new(id, &experiment.board, &experiment.world)
    }

    fn deliver(cell: &mut Cell, letter: Letter, outbox: &mut Outbox) -> Result<(), ProtocolError> {
        cell.handle(letter, outbox)
    }

    fn states_awaited(cell: &Cell) -> usize {
        cell.waiting_for().len()
    }

    fn take_answer(&mut self, letter: Letter) -> Result<Option<Phase>, ProtocolError> {
        let generation = letter.generation;
        let index = (generation - self.first_generation) as usize;
        if self.missing_barrier.is_none() {
            self.real.handle(letter)?;
            if self.real.generation_is_over() {
                self.boards[index] = self.real.board().clone();
            }
        } else if let Address::Cell(cell) = letter.from
            && let Message::Committed { verdict } = letter.message
        {
            self.boards[index].cells_mut()[cell.index()] = verdict.state;
        }

        let phase = letter.message.kind().phase();
        match phase {
            Phase::Count => self.answers[index].counted += 1,
            Phase::Commit => self.answers[index].committed += 1,
        }
        if !self.all_have_answered(Stage { generation, phase }) {
            return Ok(None);
        }
        if phase == Phase::Commit {
            self.whole_boards += 1;
        }
        Ok(Some(phase))
    }

    fn collected(&self) -> &[Grid] {
        &self.boards[..self.whole_boards]
    }

    fn next_phase(&self) -> Option<Stage> {
        let stage = self.real.stage();
        let past_the_last = self.first_generation + self.boards.len() as u64;
        if stage.next().generation == past_the_last {
            return None;
        }
        let may_begin = match self.missing_barrier {
            None => self.real.barrier().is_open(),
            Some(missing) => {
                stage.generation < self.first_generation
                    || stage.phase == missing
                    || self.all_have_answered(stage)
            }
        };
        may_begin.then(|| stage.next())
    }

    fn begin_next_phase(&mut self, outbox: &mut Outbox) {
        self.real.begin_next_phase(outbox);
    }

    fn has_barrier_after(&self, phase: Phase) -> bool {
        self.missing_barrier != Some(phase)
    }
}
