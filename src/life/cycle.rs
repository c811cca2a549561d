//! Finding where a sequence begins to repeat, in constant memory.
//!
//! This is Brent's method: keep one earlier value as a mark, and compare each new value with the mark.
//! The mark moves forward after longer and longer gaps. In the end the mark lies on the cycle, and
//! stays in place for a whole turn.

/// Finds a cycle in a sequence. Call `observe` for each value in turn. Each value must depend only on
/// the previous value.
#[derive(Clone)]
pub(crate) struct CycleFinder<T> {
    mark: Option<T>,
    marked_at: u64,
    /// The number of values that `observe` has been given.
    shown: u64,
    /// The number of steps between moves of the mark. With `None`, the gap doubles after each move.
    fixed_gap: Option<u64>,
}

impl<T: Clone + PartialEq> CycleFinder<T> {
    /// Returns a finder for cycles of any length. The finder needs at most three times as many steps as
    /// the first repeat takes.
    pub fn new() -> CycleFinder<T> {
        CycleFinder {
            mark: None,
            marked_at: 0,
            shown: 0,
            fixed_gap: None,
        }
    }

    /// Returns a finder for periods up to `longest`. The finder notices such a cycle within `2 *
    /// longest` steps of the cycle's start.
    #[cfg(feature = "cli")]
    pub fn for_periods_up_to(longest: u64) -> CycleFinder<T> {
        CycleFinder {
            fixed_gap: Some(longest),
            ..CycleFinder::new()
        }
    }

    /// Takes the next value. Returns the period if `value` equals the mark.
    pub fn observe(&mut self, value: &T) -> Option<u64> {
        let now = self.shown;
        self.shown += 1;
        let is_repeat = self.mark.as_ref() == Some(value);
        let period = now - self.marked_at;
        if is_repeat || self.moves_mark_at(now) {
            self.mark = Some(value.clone());
            self.marked_at = now;
        }
        is_repeat.then_some(period)
    }

    /// Puts the finder in the state that `shown` values with no repeat would leave. `value_at(n)`
    /// returns value number `n`, counted from 0, or `None` to give up.
    #[cfg(feature = "cli")]
    pub fn catch_up(&mut self, shown: u64, value_at: impl Fn(u64) -> Option<T>) {
        let Some(last) = shown.checked_sub(1) else {
            return;
        };
        self.shown = shown;
        self.marked_at = match self.fixed_gap {
            Some(gap) => last - last % gap,
            None => last.checked_ilog2().map_or(0, |power| 1 << power),
        };
        self.mark = value_at(self.marked_at);
    }

    fn moves_mark_at(&self, step: u64) -> bool {
        match self.fixed_gap {
            Some(gap) => step.is_multiple_of(gap),
            None => step == 0 || step.is_power_of_two(),
        }
    }
}

/// The part of a sequence that repeats.
#[cfg(feature = "cli")]
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Cycle<T> {
    /// The first value that comes again.
    pub entry: T,
    pub period: u64,
}

/// Returns the cycle that is reached by applying `next` again and again to `start`. Returns `None` if
/// the sequence ends instead.
#[cfg(feature = "cli")]
pub(crate) fn find<T: Clone + PartialEq>(
    start: T,
    next: impl Fn(&T) -> Option<T>,
) -> Option<Cycle<T>> {
    let mut finder = CycleFinder::new();
    let mut sequence = std::iter::successors(Some(start.clone()), &next);
    let period = sequence.find_map(|value| finder.observe(&value))?;

    // Two values that are a period apart are first equal where the cycle begins.
    let mut ahead = start.clone();
    for _ in 0..period {
        ahead = next(&ahead)?;
    }
    let mut entry = start;
    while entry != ahead {
        entry = next(&entry)?;
        ahead = next(&ahead)?;
    }
    Some(Cycle { entry, period })
}

/// Applies `next` to `start`, `times` times, but skips whole turns of a cycle. Returns `None` if `next`
/// does.
#[cfg(feature = "cli")]
pub(crate) fn repeat<T: Clone + PartialEq>(
    start: T,
    times: u64,
    mut next: impl FnMut(&T) -> Option<T>,
) -> Option<T> {
    let mut finder = CycleFinder::new();
    let mut value = start;
    let mut left = times;
    loop {
        if let Some(period) = finder.observe(&value) {
            left %= period;
        }
        if left == 0 {
            return Some(value);
        }
        value = next(&value)?;
        left -= 1;
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    /// Returns a step function that counts 0, 1, 2 and so on, into a cycle that starts at `entry`.
    fn lasso(entry: u64, period: u64) -> impl Fn(&u64) -> u64 {
        move |&at| {
            if at + 1 == entry + period {
                entry
            } else {
                at + 1
            }
        }
    }

    #[test]
    fn every_small_cycle_is_found_and_skipped() {
        for entry in 0..20 {
            for period in 1..20 {
                let next = lasso(entry, period);
                assert_eq!(find(0, |at| Some(next(at))), Some(Cycle { entry, period }));
                let far = 1_000_000_000_007;
                let after = |times| repeat(0, times, |at| Some(next(at))).unwrap();
                assert_eq!(after(far), entry + (far - entry) % period);
                assert_eq!(after(entry), entry);
            }
        }
    }

    #[test]
    fn a_sequence_that_ends_has_no_cycle() {
        assert_eq!(find(9_u64, |at| at.checked_sub(1)), None);
    }
}
