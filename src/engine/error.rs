//! Why a simulation could not start or go on.

use crate::protocol::ProtocolError;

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
    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<Box<str>>) -> Error {
        Error {
            kind,
            message: message.into(),
        }
    }

    pub(super) fn protocol(actor: &str, error: ProtocolError) -> Error {
        Error::new(
            ErrorKind::Protocol,
            format!("{actor} {error}; this is a bug in threadlife"),
        )
    }

    pub(super) fn stall(
        generation: u64,
        phase: &str,
        silent: impl Iterator<Item = impl AsRef<str>>,
    ) -> Error {
        const SHOWN: usize = 12;
        let mut silent = silent.map(|name| name.as_ref().to_owned());
        let mut names = silent.by_ref().take(SHOWN).collect::<Vec<_>>().join(", ");
        if let more @ 1.. = silent.count() {
            names += &format!(" and {more} more");
        }
        let message =
            format!("generation {generation} stalled in the {phase} phase: no answer from {names}");
        Error::new(ErrorKind::Stall, message)
    }
}
