//! All that the engines ask of the OS: channels, parking, spawning and timeouts.
//!
//! They take these from here and nowhere else, so that a checker can put its own in their place.

use std::io;
pub use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::Builder;
pub use std::thread::{JoinHandle, current as current_thread, yield_now};

pub use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
pub use crossbeam_utils::sync::{Parker, Unparker};

pub fn spawn(
    name: &str,
    stack_bytes: usize,
    work: impl FnOnce() + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    let builder = Builder::new().name(name.to_owned());
    builder.stack_size(stack_bytes).spawn(work)
}
