//! Wakes the coordinator once, when every thread has reported, and not for each report.
//!
//! A coordinator that yields like a cell has to wait its turn behind hundreds of them, at both
//! barriers. One that is woken from sleep goes to the front.

use std::sync::atomic::Ordering::SeqCst;

use super::sync::{AtomicBool, AtomicU64, Unparker};

pub(super) struct WakeUp {
    coordinator: Unparker,
    threads: u64,
    /// The reports since the threads started. A round ends at each multiple of `threads`.
    reports: AtomicU64,
    has_death: AtomicBool,
}

impl WakeUp {
    pub fn new(coordinator: Unparker, threads: usize) -> WakeUp {
        WakeUp {
            coordinator,
            threads: threads as u64,
            reports: AtomicU64::new(0),
            has_death: AtomicBool::new(false),
        }
    }

    /// Call this after the report has been sent.
    pub fn count_report(&self) {
        let reports = self.reports.fetch_add(1, SeqCst) + 1;
        if reports.is_multiple_of(self.threads) {
            self.coordinator.unpark();
        }
    }

    /// The round will never be complete, so the coordinator must look now.
    pub fn count_death(&self) {
        self.has_death.store(true, SeqCst);
        self.coordinator.unpark();
    }

    /// Returns `true` if the round is complete or a thread has died, for a coordinator that has taken
    /// that many reports.
    pub fn is_due(&self, taken: u64) -> bool {
        self.reports.load(SeqCst) >= taken + self.threads || self.has_death.load(SeqCst)
    }
}
