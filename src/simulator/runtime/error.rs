//! Why a simulation could not start or go on.

use std::any::Any;
use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::sync;
use crate::simulator::protocol::ProtocolError;

/// Why a [`Simulation`](crate::Simulation) could not start or go on. It prints as a sentence.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: Box<str>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument makes no sense, such as a chance of 2.
    InvalidInput,
    /// The job is past what the engine can do.
    Limit,
    /// The OS refused a thread. Those already started have been joined.
    Spawn,
    /// A thread panicked.
    Panic,
    /// An actor got a message that the protocol rules out.
    Protocol,
    /// A barrier stopped filling.
    Stall,
}

impl Error {
    /// Returns the kind of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<Box<str>>) -> Error {
        Error {
            kind,
            message: message.into(),
        }
    }

    pub(super) fn spawn(thread: &str, started: usize, wanted: usize, cause: &io::Error) -> Error {
        let message = format!(
            "the OS refused thread {thread} after {started} of {wanted} had started ({cause}); \
             use a smaller board, fewer workers or another engine"
        );
        Error::new(ErrorKind::Spawn, message)
    }

    /// Runs `work`. If it panics, returns an error that names the current thread.
    pub(crate) fn catching<T, E: From<Error>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let outcome = catch_unwind(AssertUnwindSafe(work));
        outcome.unwrap_or_else(|payload| Err(Error::panic(&*payload).into()))
    }

    fn panic(payload: &(dyn Any + Send)) -> Error {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let literal = payload.downcast_ref::<&str>().copied();
        let text = formatted.or(literal).unwrap_or("no message");
        let message = format!("{} panicked: {text}", thread_name());
        Error::new(ErrorKind::Panic, message)
    }

    pub(super) fn stall() -> Error {
        Error::new(ErrorKind::Stall, "the threads have stalled")
    }

    /// If this error is a stall, adds the phase, and the cells whose answers are missing.
    pub(crate) fn naming_the_silent(
        self,
        generation: u64,
        phase: &str,
        mut silent: impl Iterator<Item = impl Display>,
    ) -> Error {
        const SHOWN: usize = 12;
        if self.kind != ErrorKind::Stall {
            return self;
        }
        let shown = silent.by_ref().take(SHOWN).map(|name| name.to_string());
        let mut names = shown.collect::<Vec<_>>().join(", ");
        if let more @ 1.. = silent.count() {
            names += &format!(" and {more} more");
        }
        let message =
            format!("generation {generation} stalled in the {phase} phase: no answer from {names}");
        Error::new(ErrorKind::Stall, message)
    }
}

#[doc(hidden)]
impl From<ProtocolError> for Error {
    fn from(error: ProtocolError) -> Error {
        let message = format!("{} {error}; this is a bug in threadlife", thread_name());
        Error::new(ErrorKind::Protocol, message)
    }
}

fn thread_name() -> String {
    let thread = sync::current_thread();
    thread.name().unwrap_or("a thread").to_owned()
}
