//! The error for a message that the protocol does not allow.

use super::Message;
use crate::life::{Direction, Named};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub(crate) enum ProtocolError {
    #[error("got a message of generation {got} during generation {expected}")]
    WrongGeneration { expected: u64, got: u64 },
    #[error("got a '{}' message twice, or one that it was not waiting for", .0.kind().name())]
    Unexpected(Message),
    #[error("was told twice to count")]
    ToldTwice,
    #[error("got a state from the {} twice, or has no neighbour there", .0.name())]
    NotAwaited(Direction),
    #[error("was told to commit before it had counted")]
    CommitTooEarly,
    #[error("got a second order, or another cell's answer")]
    OutOfTurn,
}
