//! The actors, as pure state machines: a message in, messages out. No threads, no I/O.
//!
//! The same two run on OS threads, on the worker pool, under the labs' scheduler and under the
//! model checker.

mod address;
mod cell;
mod cell_id;
mod coordinator;
mod edits;
mod error;
pub(crate) mod free;
mod kind;
mod message;
#[cfg(all(test, feature = "cli"))]
mod tests;

pub(crate) use cell::{Cell, Neighbour};
pub(crate) use cell_id::CellId;
pub(crate) use coordinator::{Barrier, Coordinator, Phase, Stage};
pub(crate) use edits::Edits;
pub(crate) use error::ProtocolError;
pub(crate) use kind::MessageKind;
pub(crate) use message::{Address, INBOX_CAPACITY, Letter, Message, Outbox};
