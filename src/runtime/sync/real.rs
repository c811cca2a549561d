//! The OS's threads, and crossbeam's channels.

use std::io;
pub use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::Builder;
pub use std::thread::{JoinHandle, current as current_thread, yield_now};

pub use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
pub use crossbeam_utils::sync::{Parker, Unparker};

/// The most tries that a waiting thread makes before it sleeps.
pub const MOST_POLLS: u32 = u32::MAX;

pub fn spawn(
    name: &str,
    stack_bytes: usize,
    work: impl FnOnce() + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    let builder = Builder::new().name(name.to_owned());
    builder.stack_size(stack_bytes).spawn(work)
}
