//! The OS's threads, and crossbeam's channels.

use std::io;
pub use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::Builder;
pub use std::thread::{JoinHandle, current as current_thread, yield_now};
use std::time::{Duration, Instant};

pub use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
pub use crossbeam_utils::sync::{Parker, Unparker};

/// The most tries that a waiting thread makes before it sleeps.
pub const MOST_POLLS: u32 = u32::MAX;

/// `recv`, without the few yields that crossbeam makes before it sleeps.
pub fn sleep_on<T>(inbox: &Receiver<T>) -> Option<T> {
    let mut select = crossbeam_channel::Select::new();
    select.recv(inbox);
    select.select().recv(inbox).ok()
}

/// Like `sleep_on`, but gives up after `timeout`.
pub fn sleep_on_for<T>(inbox: &Receiver<T>, timeout: Duration) -> Option<T> {
    let mut select = crossbeam_channel::Select::new();
    select.recv(inbox);
    select.select_timeout(timeout).ok()?.recv(inbox).ok()
}

pub fn now() -> Instant {
    Instant::now()
}

pub fn spawn(
    name: &str,
    stack_bytes: usize,
    work: impl FnOnce() + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    let builder = Builder::new().name(name.to_owned());
    builder.stack_size(stack_bytes).spawn(work)
}
