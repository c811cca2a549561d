//! Where a run ends, if nothing ends it sooner.

use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Goal {
    /// The number of the first board.
    pub first: u64,
    /// The number of the last.
    pub last: u64,
    /// Whether `last` is only a far cap, which no one asked for.
    pub is_open_ended: bool,
    pub duration: Option<Duration>,
}

impl Goal {
    pub fn is_reached(self, generation: u64, elapsed: Duration) -> bool {
        generation >= self.last || self.duration.is_some_and(|all| elapsed >= all)
    }

    /// From 0 to 1, by whichever limit is nearer.
    pub fn fraction(self, generation: u64, elapsed: Duration) -> f64 {
        let by_count = (generation - self.first) as f64 / (self.last - self.first) as f64;
        let by_time = self
            .duration
            .map_or(0.0, |all| elapsed.div_duration_f64(all));
        by_count.max(by_time).min(1.0)
    }

    pub fn time_left(self, generation: u64, elapsed: Duration) -> Duration {
        const AGES: Duration = Duration::from_secs(1 << 50);
        let fraction = self.fraction(generation, elapsed);
        let seconds = elapsed.as_secs_f64() * (1.0 - fraction) / fraction;
        Duration::try_from_secs_f64(seconds).map_or(AGES, |left| left.min(AGES))
    }
}

#[test]
fn the_time_left_is_to_the_nearer_of_the_two_limits() {
    let seconds = Duration::from_secs;
    let left = |duration| {
        let goal = Goal {
            first: 100,
            last: 1100,
            is_open_ended: false,
            duration,
        };
        goal.time_left(350, seconds(10))
    };
    assert_eq!(left(None), seconds(30));
    assert_eq!(left(Some(seconds(20))), seconds(10));
}
