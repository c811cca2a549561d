//! Runs busy threads beside a child, so that the child's own threads are interrupted at unusual moments.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{hint, io, thread};

use crate::simulator::runtime::limits;

/// Runs `work` beside one busy thread for each core.
pub(super) fn beside_busy_threads<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let is_done = AtomicBool::new(false);
    let keep_busy = || {
        while !is_done.load(Relaxed) {
            hint::spin_loop();
        }
    };
    thread::scope(|scope| {
        let start = |_| {
            thread::Builder::new()
                .spawn_scoped(scope, keep_busy)
                .map(drop)
        };
        let result = (0..limits::cores())
            .try_for_each(start)
            .and_then(|()| work());
        is_done.store(true, Relaxed);
        result
    })
}
