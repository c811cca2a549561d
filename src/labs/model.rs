//! A lab that is written in Rust.

use super::by_hand::SteppingGoal;
use super::choice::choose_in;
use super::{Choice, Chosen, DefaultBoard, Experiment, Playable, Report, Runner, paragraph};

#[derive(Clone, Copy)]
pub(crate) struct ModelLab {
    pub(super) name: &'static str,
    pub(super) question: &'static str,
    /// Describes the broken version. `--quiz` shows this text, so the text must not give away the
    /// answer.
    pub(super) premise: &'static str,
    /// Describes the change that `--fixed` makes.
    pub(super) fix: &'static str,
    /// The words for a failed run, such as "deadlocked".
    pub(super) failure: &'static str,
    /// The goal of a student who picks the schedule. `None` if the schedule is not the point.
    pub(super) goal: Option<&'static str>,
    pub(super) board: DefaultBoard,
    /// The board for `--all` and `--step`.
    pub(super) small_board: DefaultBoard,
    pub(super) has_messages: bool,
    /// The default for `--capacity`. `None` if the lab does not take that option.
    pub(super) default_capacity: Option<usize>,
    pub(super) broken: Version,
    pub(super) fixed: Version,
}

/// The broken or the fixed half of a `ModelLab`.
#[derive(Clone, Copy)]
pub(super) struct Version {
    /// Builds the actors as they are before the first step.
    pub start: fn(&Experiment) -> Box<dyn Actors>,
    /// Runs one schedule, and explains the run.
    pub run: fn(&Experiment) -> Report,
}

/// Any `Playable` system. This trait exists because `Playable` itself cannot be used with `dyn`.
pub(super) trait Actors {
    fn choose(&self, goal: &str, experiment: &Experiment, choice: Choice)
    -> Result<Chosen, String>;
}

impl<S: Playable> Actors for S {
    fn choose(
        &self,
        goal: &str,
        experiment: &Experiment,
        choice: Choice,
    ) -> Result<Chosen, String> {
        choose_in(
            self.clone(),
            SteppingGoal::failure(goal),
            experiment,
            choice,
        )
    }
}

impl ModelLab {
    fn version(&self, experiment: &Experiment) -> Version {
        if experiment.is_fixed {
            self.fixed
        } else {
            self.broken
        }
    }
}

impl Runner for ModelLab {
    fn choose(&self, experiment: &Experiment, choice: Choice) -> Result<Chosen, String> {
        let actors = (self.version(experiment).start)(experiment);
        actors.choose(self.goal.unwrap_or_default(), experiment, choice)
    }

    fn run(&self, experiment: &Experiment) -> Report {
        (self.version(experiment).run)(experiment)
    }

    fn introduction(&self, is_fixed: bool) -> String {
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
