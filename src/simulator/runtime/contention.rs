//! Noticing that another program wants our core.
//!
//! A yield to a busy program gives away the rest of a time slice: milliseconds, where the wait was
//! for microseconds. So a thread whose yields have been that slow stops yielding for a while. If it
//! happens again at once, it stops for longer.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Longer than all the yields of one wait on an idle machine, and shorter than a time slice.
const SLOW: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

/// A stretch of time in which a thread does not yield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Contention {
    until: Instant,
    length: Duration,
}

thread_local!(static LATEST: Cell<Option<Contention>> = const { Cell::new(None) });

impl Contention {
    pub fn is_expected(now: Instant) -> bool {
        LATEST.get().is_some_and(|latest| now < latest.until)
    }

    /// Notes how long this thread's latest yields took.
    pub fn learn(began: Instant, ended: Instant) {
        let lost = ended - began;
        if lost < SLOW {
            return;
        }
        let length = match LATEST.get() {
            Some(latest) if began < latest.until + latest.length => 4 * latest.length,
            _ => lost,
        };
        let length = length.min(LONGEST_PAUSE);
        let until = ended + length;
        LATEST.set(Some(Contention { until, length }));
    }
}

#[test]
fn yields_pause_after_a_slow_one_and_for_longer_if_it_recurs() {
    let start = Instant::now();
    let at = |milliseconds| start + Duration::from_millis(milliseconds);
    let pause_ends_at =
        |end| Contention::is_expected(at(end - 1)) && !Contention::is_expected(at(end));
    Contention::learn(at(0), at(0));
    assert!(!Contention::is_expected(at(0)));
    Contention::learn(at(0), at(3));
    assert!(pause_ends_at(6));
    Contention::learn(at(7), at(10));
    assert!(pause_ends_at(22));
    Contention::learn(at(100), at(102));
    assert!(pause_ends_at(104));
}
