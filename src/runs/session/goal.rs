//! The generation or the time at which a run ends, if nothing stops the run sooner.

use std::time::Duration;

use indicatif::{HumanCount, HumanDuration};

use crate::host::console::{Failure, progress};

#[derive(Clone, Copy)]
pub struct Goal {
    /// The number of the job's first board.
    pub first: u64,
    /// The number of this run's first board. It is later than `first` if the run was resumed.
    pub from: u64,
    /// The number of the last board.
    pub last: u64,
    /// `true` if the user gave no last generation, so that `last` is only a distant limit.
    pub is_open_ended: bool,
    pub duration: Option<Duration>,
    /// `true` if finding an ending or a repeat may let the run skip generations.
    pub may_end_early: bool,
}

impl Goal {
    pub fn after(first: u64, generations: u64) -> Result<Goal, Failure> {
        Ok(Goal {
            last: last_generation(first, generations)?,
            is_open_ended: false,
            ..Goal::endless(first)
        })
    }

    pub fn endless(first: u64) -> Goal {
        Goal {
            first,
            from: first,
            last: u64::MAX,
            is_open_ended: true,
            duration: None,
            may_end_early: false,
        }
    }

    pub fn is_reached(self, generation: u64, elapsed: Duration) -> bool {
        generation >= self.last || self.duration.is_some_and(|all| elapsed >= all)
    }

    /// Returns how far this run has come. After `--resume`, an ending can lie before its first board.
    pub fn generations_run(self, generation: u64) -> u64 {
        generation.saturating_sub(self.from)
    }

    /// Returns the share of the run that is done, from 0 to 1, measured against the nearer of the two
    /// limits.
    pub fn fraction(self, generation: u64, elapsed: Duration) -> f64 {
        let by_count = self.generations_run(generation) as f64 / (self.last - self.from) as f64;
        let by_time = self
            .duration
            .map_or(0.0, |all| elapsed.div_duration_f64(all));
        by_count.max(by_time).min(1.0)
    }

    pub fn describe(self, generation: u64, elapsed: Duration) -> String {
        let rate = self.rate(generation, elapsed);
        let left = HumanDuration(self.time_left(generation, elapsed));
        format!(
            "generation {}, {rate}/s, {left} left",
            HumanCount(generation)
        )
    }

    /// Returns this run's speed in generations a second, as text.
    pub fn rate(self, generation: u64, elapsed: Duration) -> String {
        let rate = self.generations_run(generation) as f64 / elapsed.as_secs_f64();
        if rate < 10.0 {
            format!("{rate:.2}")
        } else {
            HumanCount(rate as u64).to_string()
        }
    }

    pub fn time_left(self, generation: u64, elapsed: Duration) -> Duration {
        const AGES: Duration = Duration::from_secs(1 << 50);
        let left = progress::time_left(self.fraction(generation, elapsed), elapsed);
        left.map_or(AGES, |left| left.min(AGES))
    }
}

/// Returns `first + generations`, or a failure if the sum overflows.
pub fn last_generation(first: u64, generations: u64) -> Result<u64, Failure> {
    first.checked_add(generations).ok_or_else(|| {
        Failure::Usage(format!(
            "the board is number {first}, and numbers end at 2^64 - 1; lower -g"
        ))
    })
}

#[test]
fn the_time_left_is_to_the_nearer_of_the_two_limits() {
    let seconds = Duration::from_secs;
    let left = |duration| {
        let goal = Goal {
            first: 0,
            from: 100,
            last: 1100,
            is_open_ended: false,
            duration,
            may_end_early: false,
        };
        goal.time_left(350, seconds(10))
    };
    assert_eq!(left(None), seconds(30));
    assert_eq!(left(Some(seconds(20))), seconds(10));
}

#[test]
fn a_run_that_ends_before_its_checkpoint_has_run_nothing() {
    let resumed = Goal {
        from: 500,
        ..Goal::endless(0)
    };
    let elapsed = Duration::from_secs(2);
    assert_eq!(resumed.rate(130, elapsed), "0.00");
    assert_eq!(resumed.fraction(130, elapsed), 0.0);
}
