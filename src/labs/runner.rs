//! The operations that differ between a lab written in Rust and a lab that is a program.

use super::{Choice, Chosen, Experiment, Report};

pub(crate) trait Runner {
    /// Returns the text that is printed before the result of a run.
    fn introduction(&self, is_fixed: bool) -> String;

    /// Finds a schedule in the way that `choice` asks. The error describes a mistake in a user's list.
    fn choose(&self, experiment: &Experiment, choice: Choice) -> Result<Chosen, String>;

    /// Runs one schedule, and explains the run.
    fn run(&self, experiment: &Experiment) -> Report;
}
