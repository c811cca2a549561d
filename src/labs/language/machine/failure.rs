//! The failures that can stop a program, other than a deadlock.

use std::ops::Range;

use super::Shown;
use crate::words::with_commas;

pub(crate) struct ProgramFailure {
    pub cause: Cause,
    /// `None` in `check`, or in a field's initial value.
    pub thread: Option<usize>,
    /// `None` in code that a lab has added to a repair.
    pub line: Option<usize>,
}

pub(crate) enum Cause {
    Assertion(Box<FailedAssertion>),
    /// Java would throw an exception.
    Error(String),
    /// A loop that touches nothing shared has returned to an earlier state.
    EndlessLoop,
    /// A loop that touches nothing shared has met the limit on work. The loop might still have ended.
    LongLoop(String),
    /// The program has met one of our other limits.
    Limit(String),
    /// The program used a `Thread` as a monitor. Java uses that monitor for `join`, and the machine does
    /// not.
    MonitorOfAThread,
}

pub(crate) struct FailedAssertion {
    pub condition: String,
    pub message: Option<String>,
    /// The parts of the condition, with their values.
    pub values: Vec<(String, Shown)>,
    /// The places in memory that were read on the way to the failure.
    pub read: Vec<Range<usize>>,
}

pub(super) type Executed<T = ()> = Result<T, Cause>;

pub(super) fn error<T>(what: impl Into<String>) -> Executed<T> {
    Err(Cause::Error(what.into()))
}

pub(super) fn check_limit(amount: usize, most: usize, what: &str) -> Executed {
    match amount > most {
        true => Err(Cause::Limit(format!("{} {what}", with_commas(most as u64)))),
        false => Ok(()),
    }
}
