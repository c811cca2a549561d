//! The actors, as pure state machines: a message in, messages out. No threads, no I/O.
//!
//! The same two run on OS threads, on the worker pool, under the labs' scheduler and under the model
//! checker.

mod cell;
mod coordinator;
mod error;
mod message;
#[cfg(test)]
mod tests;

pub(crate) use cell::Cell;
pub(crate) use coordinator::{Coordinator, Phase};
pub(crate) use error::ProtocolError;
pub(crate) use message::{Address, CellId, INBOX_CAPACITY, Letter, Message};
