//! Labs that break the protocol, on the real cell and coordinator.
//!
//! `network` holds the actors and their inboxes, and `run` steps and traces a network.

mod coordinator;
pub(super) mod lost_message;
#[cfg(test)]
mod model_check;
mod network;
pub(super) mod no_commit_barrier;
pub(super) mod no_count_barrier;
mod protocol;
mod recorder;
mod run;
mod screen;
pub(super) mod slow_cell;
pub(super) mod small_mailbox;

pub(super) use network::{FreeNetwork, Network, NetworkStep};
pub(super) use protocol::Protocol;
pub(super) use run::NetworkRun;
