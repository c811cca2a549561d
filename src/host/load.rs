//! Busy threads beside a child, and resting them for a child that is short of time.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{hint, io, thread};

use super::signals;
use crate::runtime::limits;

const PAUSE: Duration = Duration::from_millis(5);

/// All that we add to the machine's work. Children that run side by side share one.
#[derive(Default)]
pub struct Load {
    /// How many children have passed their time limit, and are being given as long again.
    in_overtime: AtomicUsize,
}

/// While one lives, the busy threads rest and no other child is started.
pub(super) struct Overtime<'a>(&'a Load);

impl Load {
    pub(super) fn begin_overtime(&self) -> Overtime<'_> {
        self.in_overtime.fetch_add(1, Relaxed);
        Overtime(self)
    }

    fn is_resting(&self) -> bool {
        self.in_overtime.load(Relaxed) > 0
    }

    pub(super) fn wait_for_overtime(&self) {
        while self.is_resting() && !signals::stop_is_requested() {
            thread::sleep(PAUSE);
        }
    }

    /// Runs `work` beside one busy thread for each core.
    pub(super) fn beside<T>(&self, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        let is_done = AtomicBool::new(false);
        let keep_busy = || {
            while !is_done.load(Relaxed) {
                match self.is_resting() {
                    true => thread::sleep(PAUSE),
                    false => hint::spin_loop(),
                }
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
}

impl Drop for Overtime<'_> {
    fn drop(&mut self) {
        self.0.in_overtime.fetch_sub(1, Relaxed);
    }
}
