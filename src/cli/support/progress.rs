//! How far a run has come: a bar on a terminal, and elsewhere a line a minute.

use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use super::console;

const FIRST_BAR: Duration = Duration::from_secs(1);
const BETWEEN_BARS: Duration = Duration::from_millis(100);
const BETWEEN_LINES: Duration = Duration::from_secs(60);
const BAR_STEPS: u64 = 1000;

/// Where a run ends, if nothing ends it sooner.
#[derive(Clone, Copy)]
pub struct Goal {
    pub generations: Option<u64>,
    pub duration: Option<Duration>,
}

impl Goal {
    pub fn is_reached(self, done: u64, elapsed: Duration) -> bool {
        self.generations.is_some_and(|all| done >= all)
            || self.duration.is_some_and(|all| elapsed >= all)
    }

    fn fraction(self, done: u64, elapsed: Duration) -> f64 {
        let by_count = self.generations.map_or(0.0, |all| done as f64 / all as f64);
        by_count
            .max(
                self.duration
                    .map_or(0.0, |all| elapsed.div_duration_f64(all)),
            )
            .min(1.0)
    }

    pub fn time_left(self, done: u64, elapsed: Duration) -> Duration {
        const AGES: Duration = Duration::from_secs(1 << 50);
        let fraction = self.fraction(done, elapsed);
        Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - fraction) / fraction)
            .unwrap_or(AGES)
            .min(AGES)
    }
}

pub(super) struct Progress {
    goal: Goal,
    /// `None` where there is no terminal.
    bar: Option<ProgressBar>,
    due: Duration,
}

impl Progress {
    pub fn new(goal: Goal) -> Progress {
        let style =
            ProgressStyle::with_template("{bar:16} {wide_msg}").expect("the template is valid");
        let bar =
            Some(ProgressBar::new(BAR_STEPS).with_style(style)).filter(|bar| !bar.is_hidden());
        Progress {
            goal,
            due: if bar.is_some() {
                FIRST_BAR
            } else {
                BETWEEN_LINES
            },
            bar,
        }
    }

    pub fn update(&mut self, generation: u64, done: u64, elapsed: Duration) {
        if elapsed < self.due {
            return;
        }
        let rate = done as f64 / elapsed.as_secs_f64();
        let rate = if rate < 10.0 {
            format!("{rate:.2}")
        } else {
            HumanCount(rate as u64).to_string()
        };
        let left = HumanDuration(self.goal.time_left(done, elapsed));
        let text = format!(
            "generation {}, {rate}/s, {left} left",
            HumanCount(generation)
        );
        match &self.bar {
            Some(bar) => {
                console::set_bar(Some(bar.clone()));
                bar.set_position((self.goal.fraction(done, elapsed) * BAR_STEPS as f64) as u64);
                bar.set_message(text);
                self.due = elapsed + BETWEEN_BARS;
            }
            None => {
                console::log(&text);
                self.due = elapsed + BETWEEN_LINES;
            }
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        console::set_bar(None);
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_is_to_the_nearer_of_the_two_goals() {
        let seconds = Duration::from_secs;
        let left = |generations, duration| {
            Goal {
                generations,
                duration,
            }
            .time_left(250, seconds(10))
        };
        assert_eq!(left(Some(1000), None), seconds(30));
        assert_eq!(left(Some(1000), Some(seconds(20))), seconds(10));
    }
}
