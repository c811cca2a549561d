//! Finding where a sequence begins to repeat, in constant memory.
//!
//! This is Brent's method: keep one earlier value as a mark, and compare each new value with it.
//! The mark moves up at ever longer gaps, so in the end it lies on the cycle, and stays there for
//! a whole turn.

/// Call `observe` for each value in turn. Each value must depend only on the one before.
#[derive(Clone)]
pub(crate) struct CycleFinder<T> {
    mark: Option<T>,
    marked_at: u64,
    /// How many values it has been shown.
    shown: u64,
    /// `None` lets the gaps double.
    fixed_gap: Option<u64>,
}

impl<T: Clone + PartialEq> CycleFinder<T> {
    /// Finds any cycle, within three times the steps that lead to the first repeat.
    pub fn new() -> CycleFinder<T> {
        CycleFinder {
            mark: None,
            marked_at: 0,
            shown: 0,
            fixed_gap: None,
        }
    }

    /// Finds only cycles as short as `longest`, but within twice that many steps.
    pub fn for_periods_up_to(longest: u64) -> CycleFinder<T> {
        CycleFinder {
            fixed_gap: Some(longest),
            ..CycleFinder::new()
        }
    }

    /// The period, if `value` is found to be a repeat.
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

    /// Acts as if it had seen that many values and found no repeat. `value_at` counts from 0,
    /// and may give up.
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

/// Where a sequence comes round.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Cycle<T> {
    /// The first value that comes again.
    pub entry: T,
    pub period: u64,
}

/// The cycle that `next` leads into from `start`. `None` if the sequence ends instead.
pub(crate) fn find<T: Clone + PartialEq>(
    start: T,
    next: impl Fn(&T) -> Option<T>,
) -> Option<Cycle<T>> {
    let mut finder = CycleFinder::new();
    let mut sequence = std::iter::successors(Some(start.clone()), &next);
    let period = sequence.find_map(|value| finder.observe(&value))?;

    // Two walkers a period apart first meet where the cycle begins.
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

/// Applies `next` that many times, skipping whole turns of a cycle. `None` if `next` gives up.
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

#[cfg(test)]
mod tests {
    use super::*;

    /// 0, 1, 2 and so on, into a cycle that starts at `entry`.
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
