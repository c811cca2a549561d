//! Giving up on threads that have stopped making progress.

use std::time::Duration;

/// Quiet ticks are counted, not elapsed time, so a suspended process loses only one of them.
const TICK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Watchdog {
    /// How long nothing may happen before that counts as a stall.
    pub patience: Duration,
    /// Returns `true` if the threads are waiting for something outside, such as a reader of the log.
    pub is_excused: fn() -> bool,
}

impl Watchdog {
    /// Calls `wait` with a short timeout, again and again, until it returns a value. Returns `None` if
    /// `progress` has not changed for longer than the watchdog's patience.
    pub(super) fn guard<T>(
        &self,
        progress: impl Fn() -> u64,
        mut wait: impl FnMut(Duration) -> Option<T>,
    ) -> Option<T> {
        let mut last_progress = None;
        let mut quiet = Duration::ZERO;
        while quiet < self.patience {
            if let Some(result) = wait(TICK) {
                return Some(result);
            }
            let now = Some(progress());
            if now == last_progress && !(self.is_excused)() {
                quiet += TICK;
            } else {
                quiet = Duration::ZERO;
            }
            last_progress = now;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Returns how many ticks the watchdog waits for a value that comes at tick 100, if work stops at
    /// tick `last_work`.
    fn ticks_waited(last_work: u64, is_excused: fn() -> bool) -> u64 {
        let patience = 10 * TICK;
        let ticks = Cell::new(0);
        let tick = |_| {
            ticks.set(ticks.get() + 1);
            (ticks.get() == 100).then_some(())
        };
        let watchdog = Watchdog {
            patience,
            is_excused,
        };
        watchdog.guard(|| ticks.get().min(last_work), tick);
        ticks.get()
    }

    #[test]
    fn patience_runs_from_the_last_progress_and_not_while_excused() {
        assert_eq!(ticks_waited(30, || false), 40);
        assert_eq!(ticks_waited(95, || false), 100);
        assert_eq!(ticks_waited(30, || true), 100);
    }
}
