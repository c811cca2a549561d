//! Counting the threads that are writing a trace. The watchdog must not mistake slow output for a
//! stall.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static WRITERS: AtomicUsize = AtomicUsize::new(0);

pub(crate) fn is_writing() -> bool {
    WRITERS.load(Relaxed) > 0
}

/// Runs `write`, and makes `is_writing` return `true` meanwhile. `write` may wait for a slow disk, or
/// for someone to read the log.
pub(super) fn while_writing<T>(write: impl FnOnce() -> T) -> T {
    WRITERS.fetch_add(1, Relaxed);
    let result = write();
    WRITERS.fetch_sub(1, Relaxed);
    result
}
