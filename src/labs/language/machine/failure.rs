//! The failures that can stop a program, other than a deadlock.

use std::ops::Range;

use super::locks::Lock;
use crate::labs::language::value::{ClassId, Value};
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
    /// Nothing catches this exception, which a `throw` has thrown.
    Thrown(Value),
    /// The machine itself throws an exception. The run fails unless the program catches that exception.
    Fault(Box<Fault>),
    /// The program has done something that no lab may do, or has exited with a code other than 0.
    Error(String),
    /// A loop that touches nothing shared has returned to an earlier state.
    EndlessLoop,
    /// A loop that touches nothing shared has met the limit on work. The loop might still have ended.
    LongLoop(String),
    /// The program has met one of our other limits.
    Limit(String),
    /// The program has done something that we cannot simulate. That is no failure of the program's.
    Unsupported(String),
}

pub(crate) enum Fault {
    /// The words say what was null, such as "an array".
    Null(&'static str),
    Index {
        array: Value,
        index: i32,
    },
    DivisionByZero(Value),
    NegativeLength(i32),
    /// The words say what the thread did, such as "began to wait".
    NotHeld(Lock, &'static str),
    Cast {
        value: Value,
        to: ClassId,
    },
    /// The object does not fit the array in which it was to be put.
    Store(Value),
    Interrupted,
    BadArgument(String),
}

pub(crate) struct FailedAssertion {
    pub condition: String,
    pub message: Option<String>,
    /// The parts of the condition, with their values.
    pub values: Vec<(String, Value)>,
    /// The places in memory that were read on the way to the failure.
    pub read: Vec<Range<usize>>,
}

pub(super) type Executed<T = ()> = Result<T, Cause>;

pub(super) fn fault<T>(fault: Fault) -> Executed<T> {
    Err(Cause::Fault(Box::new(fault)))
}

pub(super) fn bad_argument<T>(message: impl Into<String>) -> Executed<T> {
    fault(Fault::BadArgument(message.into()))
}

/// Returns `value`, unless it is null. `what` describes the value, for example "an array".
pub(super) fn not_null(value: Value, what: &'static str) -> Executed<Value> {
    if value == Value::Null {
        fault(Fault::Null(what))
    } else {
        Ok(value)
    }
}

pub(super) fn check_limit(amount: usize, most: usize, what: &str) -> Executed {
    match amount > most {
        true => Err(Cause::Limit(format!("{} {what}", with_commas(most as u64)))),
        false => Ok(()),
    }
}
