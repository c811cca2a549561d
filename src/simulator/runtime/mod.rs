//! How threads start, wait, die and stop.

mod barrier;
mod cell_threads;
mod contention;
mod error;
pub(crate) mod limits;
mod mailbox;
pub(crate) mod sync;
mod thread_group;
pub(crate) mod wait;
mod wake_up;
mod watchdog;

pub(crate) use barrier::{Broken, SharedBarrier};
pub(crate) use cell_threads::CellThreads;
pub use error::{Error, ErrorKind};
pub(crate) use mailbox::{CellMailbox, CoordinatorMailbox, Transport};
pub(crate) use thread_group::{Capacity, Endpoint, Supervision, ThreadGroup};
pub(crate) use watchdog::Watchdog;
