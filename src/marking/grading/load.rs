//! The conditions that bring a race out, and lifting them for a program that is short of time.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{hint, io, thread};

use crate::host::signals;
use crate::runtime::limits;

const BUSY_THREADS_FOR_A_CORE: usize = 1;
const PAUSE: Duration = Duration::from_millis(5);

/// How many programs have passed their time limit, and are being given as long again.
static IN_OVERTIME: AtomicUsize = AtomicUsize::new(0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Condition {
    AsItIs,
    OneCore,
    Busy,
}

impl Condition {
    pub const ALL: [Condition; 3] = [Condition::AsItIs, Condition::OneCore, Condition::Busy];

    pub fn description(self) -> &'static str {
        match self {
            Condition::AsItIs => "left alone",
            Condition::OneCore => "held to one core",
            Condition::Busy => "beside busy threads",
        }
    }
}

/// While one lives, our busy threads rest and no other program is started.
pub(super) struct Overtime(());

impl Overtime {
    pub fn begin() -> Overtime {
        IN_OVERTIME.fetch_add(1, Relaxed);
        Overtime(())
    }

    fn is_on() -> bool {
        IN_OVERTIME.load(Relaxed) > 0
    }

    pub fn wait_until_over() {
        while Overtime::is_on() && !signals::stop_is_requested() {
            thread::sleep(PAUSE);
        }
    }
}

impl Drop for Overtime {
    fn drop(&mut self) {
        IN_OVERTIME.fetch_sub(1, Relaxed);
    }
}

pub(super) fn beside_busy_threads<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let is_done = AtomicBool::new(false);
    let keep_busy = || {
        while !is_done.load(Relaxed) {
            match Overtime::is_on() {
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
        let started = (0..BUSY_THREADS_FOR_A_CORE * limits::cores()).try_for_each(start);
        let result = started.and_then(|()| work());
        is_done.store(true, Relaxed);
        result
    })
}
