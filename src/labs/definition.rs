//! What every lab can do, whether it is a program or a model.

use super::{Actors, DefaultBoard, Experiment, ModelLab, ProgramLab, Report};

pub(crate) enum Lab {
    Model(&'static ModelLab),
    Program(Box<ProgramLab>),
}

impl Lab {
    /// For a file, it is the path as the user gave it.
    pub fn name(&self) -> &str {
        match self {
            Lab::Model(lab) => lab.name,
            Lab::Program(lab) => &lab.name,
        }
    }

    pub fn question(&self) -> &str {
        match self {
            Lab::Model(lab) => lab.question,
            Lab::Program(lab) => &lab.settings.question,
        }
    }

    pub fn program(&self) -> Option<&ProgramLab> {
        match self {
            Lab::Model(_) => None,
            Lab::Program(lab) => Some(lab),
        }
    }

    pub fn board(&self) -> DefaultBoard {
        match self {
            Lab::Model(lab) => lab.board,
            Lab::Program(lab) => lab.settings.board,
        }
    }

    /// One that is small enough to search, or to step through by hand.
    pub fn small_board(&self) -> DefaultBoard {
        match self {
            Lab::Model(lab) => lab.small_board,
            Lab::Program(_) => self.board(),
        }
    }

    /// What it means for a run to fail, where that is always the same.
    pub fn meaning_of_failure(&self) -> Option<&'static str> {
        match self {
            Lab::Model(lab) => Some(lab.failure),
            Lab::Program(_) => None,
        }
    }

    pub fn is_about_schedules(&self) -> bool {
        !matches!(self, Lab::Model(lab) if lab.goal.is_none())
    }

    pub fn has_messages(&self) -> bool {
        matches!(self, Lab::Model(lab) if !matches!(lab.actors, Actors::CellsInPlace))
    }

    pub fn has_generations(&self) -> bool {
        self.program()
            .is_none_or(|lab| lab.program.has_generations())
    }

    pub fn uses_the_board(&self) -> bool {
        self.program()
            .is_none_or(|lab| lab.program.uses_the_board())
    }

    pub fn run(&self, experiment: &Experiment) -> Report {
        match self {
            Lab::Model(lab) => lab.report(experiment),
            Lab::Program(lab) => lab.report(experiment),
        }
    }

    /// The text that is printed before the result of a run.
    pub fn introduction(&self, is_fixed: bool) -> String {
        match self {
            Lab::Model(lab) => lab.introduction(is_fixed),
            Lab::Program(lab) => lab.introduction(),
        }
    }
}
