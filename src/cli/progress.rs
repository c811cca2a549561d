//! How far a long job has come: a bar on a terminal, and elsewhere a line a minute.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::console;

const FIRST_BAR: Duration = Duration::from_secs(1);
const BETWEEN_BARS: Duration = Duration::from_millis(100);
const BETWEEN_LINES: Duration = Duration::from_secs(60);
const BAR_STEPS: u64 = 1000;

/// At the pace so far. `None` if there is none yet.
pub(super) fn time_left(fraction: f64, elapsed: Duration) -> Option<Duration> {
    Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - fraction) / fraction).ok()
}

pub(super) struct Progress {
    /// `None` where there is no terminal.
    bar: Option<ProgressBar>,
    due: Duration,
}

impl Progress {
    pub fn new() -> Progress {
        let style =
            ProgressStyle::with_template("{bar:16} {wide_msg}").expect("the template is valid");
        let bar =
            Some(ProgressBar::new(BAR_STEPS).with_style(style)).filter(|bar| !bar.is_hidden());
        Progress {
            due: if bar.is_some() {
                FIRST_BAR
            } else {
                BETWEEN_LINES
            },
            bar,
        }
    }

    pub fn is_due(&self, elapsed: Duration) -> bool {
        elapsed >= self.due
    }

    pub fn show(&mut self, elapsed: Duration, fraction: f64, text: String) {
        match &self.bar {
            Some(bar) => {
                console::set_bar(Some(bar.clone()));
                bar.set_position((fraction * BAR_STEPS as f64) as u64);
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
