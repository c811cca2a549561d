//! Showing how far a search has got, and stopping it after Ctrl-C.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::cli::progress;
use crate::host::signals;
use crate::words::with_commas;

/// The search writes this, and the spinner's thread reads it.
static STATES: AtomicUsize = AtomicUsize::new(0);

/// The function for `SearchBudget::goes_on`.
pub(super) fn goes_on(states: usize) -> bool {
    let goes_on = !signals::stop_is_requested();
    if goes_on {
        STATES.store(states, Relaxed);
    }
    goes_on
}

/// Returns the size of the latest search, such as "1,024 states".
pub(super) fn so_far() -> String {
    format!("{} states", with_commas(STATES.load(Relaxed) as u64))
}

pub(super) fn while_searching<T>(what: &str, search: impl FnOnce() -> T) -> T {
    progress::while_showing(|| format!("{what}: {} so far", so_far()), search)
}
