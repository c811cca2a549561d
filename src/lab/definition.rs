//! What a lab is.

use super::messages::{Network, run_fixed};
use super::shared_memory::Program;
use super::{Experiment, Report, paragraph};
use crate::life::{Edges, Size};

pub(crate) struct Lab {
    pub name: &'static str,
    pub question: &'static str,
    /// What is run. A quiz shows it, so it does not give the answer.
    pub(super) premise: &'static str,
    /// What `--fixed` changes.
    pub(super) fix: &'static str,
    /// What it means for a run to fail, as in "3 of 10 runs deadlocked".
    pub failure: &'static str,
    /// The goal of a student who picks the schedule. `None` if the schedule is not the point.
    pub goal: Option<&'static str>,
    pub board: DefaultBoard,
    /// A smaller default board, for `--all`.
    pub searchable_board: DefaultBoard,
    pub(super) actors: Actors,
    /// Runs the lab and explains the run. `Actors::Messages` needs it only for the broken version.
    pub(super) run: fn(&Experiment) -> Report,
}

#[derive(Clone, Copy)]
pub(super) enum Actors {
    /// The real cells and coordinator, with the lab's fault. `--fixed` leaves the fault out.
    Messages(fn(&Experiment) -> Network),
    /// The same with no fault, or when it is fixed, the cells of `barrier-free`.
    MessagesOrBarrierFree,
    Threads(&'static Program),
    CellsInPlace,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct DefaultBoard {
    pub pattern: &'static str,
    pub size: Size,
    pub edges: Edges,
    pub generations: u64,
}

impl DefaultBoard {
    pub const BEACON: DefaultBoard = DefaultBoard::new("beacon", Size::new(4, 4), 2);
    pub const BLOCK: DefaultBoard = DefaultBoard::new("block", Size::new(2, 2), 2);

    pub const fn new(pattern: &'static str, size: Size, generations: u64) -> DefaultBoard {
        DefaultBoard {
            pattern,
            size,
            edges: Edges::Dead,
            generations,
        }
    }
}

impl Lab {
    pub fn run(&self, experiment: &Experiment) -> Report {
        match self.actors {
            Actors::Messages(_) if experiment.is_fixed => run_fixed(experiment),
            _ => (self.run)(experiment),
        }
    }

    pub fn has_messages(&self) -> bool {
        matches!(
            self.actors,
            Actors::Messages(_) | Actors::MessagesOrBarrierFree
        )
    }

    pub fn has_generations(&self) -> bool {
        match self.actors {
            Actors::Threads(program) => program.has_generations(),
            _ => true,
        }
    }

    /// How many threads it would start, if it starts any.
    pub fn threads(&self, size: Size, generations: u64) -> Option<u64> {
        match self.actors {
            Actors::Threads(program) => Some(program.threads.count(size, generations)),
            _ => None,
        }
    }

    /// The text that is printed before the result of a run.
    pub fn introduction(&self, is_fixed: bool) -> String {
        let heading = match self.actors {
            Actors::Threads(_) => "The program",
            _ => "What was changed",
        };
        let mut parts = vec![
            format!("{}: {}", self.name, self.question),
            format!("{heading}\n{}", paragraph(self.premise)),
        ];
        if is_fixed {
            parts.push(format!("The fix\n{}", paragraph(self.fix)));
        }
        if let Actors::Threads(program) = self.actors {
            parts.push(match is_fixed {
                true => program.listing_with_changes(),
                false => program.listing(),
            });
        }
        parts.join("\n\n")
    }
}
