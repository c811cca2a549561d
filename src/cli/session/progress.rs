//! How far a run has come: a bar on a terminal, and elsewhere a line a minute.

use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use super::Goal;
use crate::cli::console;

const FIRST_BAR: Duration = Duration::from_secs(1);
const BETWEEN_BARS: Duration = Duration::from_millis(100);
const BETWEEN_LINES: Duration = Duration::from_secs(60);
const BAR_STEPS: u64 = 1000;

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

    pub fn update(&mut self, generation: u64, elapsed: Duration) {
        if elapsed < self.due {
            return;
        }
        let rate = (generation - self.goal.from) as f64 / elapsed.as_secs_f64();
        let rate = if rate < 10.0 {
            format!("{rate:.2}")
        } else {
            HumanCount(rate as u64).to_string()
        };
        let left = HumanDuration(self.goal.time_left(generation, elapsed));
        let text = format!(
            "generation {}, {rate}/s, {left} left",
            HumanCount(generation)
        );
        match &self.bar {
            Some(bar) => {
                console::set_bar(Some(bar.clone()));
                bar.set_position(
                    (self.goal.fraction(generation, elapsed) * BAR_STEPS as f64) as u64,
                );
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
