//! A lab that is written in Rust.

use super::messages::{Network, run_fixed};
use super::{DefaultBoard, Experiment, Report, paragraph};

pub(crate) struct ModelLab {
    pub(super) name: &'static str,
    pub(super) question: &'static str,
    /// What is run. A quiz shows it, so it does not give the answer.
    pub(super) premise: &'static str,
    /// What `--fixed` changes.
    pub(super) fix: &'static str,
    /// What it means for a run to fail, as in "3 of 10 runs deadlocked".
    pub(super) failure: &'static str,
    /// The goal of a student who picks the schedule. `None` if the schedule is not the point.
    pub(super) goal: Option<&'static str>,
    pub(super) board: DefaultBoard,
    /// For `--all` and `--step`.
    pub(super) small_board: DefaultBoard,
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
    CellsInPlace,
}

impl ModelLab {
    pub(super) fn report(&self, experiment: &Experiment) -> Report {
        match self.actors {
            Actors::Messages(_) if experiment.is_fixed => run_fixed(experiment),
            _ => (self.run)(experiment),
        }
    }

    pub(super) fn introduction(&self, is_fixed: bool) -> String {
        let (name, question) = (self.name, self.question);
        let mut text = format!(
            "{name}: {question}\n\nWhat was changed\n{}",
            paragraph(self.premise)
        );
        if is_fixed {
            text += &format!("\n\nThe fix\n{}", paragraph(self.fix));
        }
        text
    }
}
