//! What a lab is.

use super::{Experiment, Report};

#[derive(Debug)]
pub(crate) struct Lab {
    pub name: &'static str,
    pub question: &'static str,
    pub change: &'static str,
    /// What it means for a run to fail, as in "3 of 10 runs deadlocked".
    pub failure: &'static str,
    pub has_messages: bool,
    /// Those that it takes besides every lab's.
    pub options: &'static [LabOption],
    pub run: fn(&Experiment) -> Report,
}

/// A whole number from 1, given as `--NAME N`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct LabOption {
    pub name: &'static str,
    pub help: &'static str,
    pub default: usize,
}

impl LabOption {
    pub(super) fn value_in(&self, experiment: &Experiment) -> usize {
        let given = experiment.options.get(self.name);
        given.copied().unwrap_or(self.default)
    }
}
