//! Shows the progress of a long job: as a bar on a terminal, and elsewhere as one line a minute.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::host::console;
use crate::host::signals;
use crate::life::{Grid, World};
use crate::simulator::engine::Simulation;

const FIRST_BAR: Duration = Duration::from_secs(1);
const BETWEEN_BARS: Duration = Duration::from_millis(100);
const BETWEEN_LINES: Duration = Duration::from_secs(60);
const BAR_STEPS: u64 = 1000;

/// Estimates the time left from the speed so far. Returns `None` if `fraction` is still 0.
pub(crate) fn time_left(fraction: f64, elapsed: Duration) -> Option<Duration> {
    Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - fraction) / fraction).ok()
}

/// The progress of one job. All jobs share one bar, which belongs to the last job that called `show`.
pub(crate) struct Progress {
    has_terminal: bool,
    due: Duration,
    is_shown: bool,
}

impl Progress {
    pub fn new() -> Progress {
        let is_dumb = std::env::var("TERM").is_ok_and(|name| name == "dumb");
        let has_terminal = io::stderr().is_terminal() && !is_dumb;
        Progress {
            has_terminal,
            due: if has_terminal {
                FIRST_BAR
            } else {
                BETWEEN_LINES
            },
            is_shown: false,
        }
    }

    pub fn is_due(&self, elapsed: Duration) -> bool {
        elapsed >= self.due
    }

    /// Shows `text`. `fraction` is the share of the work that is done, from 0 to 1, or `None` if
    /// unknown.
    pub fn show(&mut self, elapsed: Duration, fraction: Option<f64>, text: String) {
        if !self.has_terminal {
            console::log(&text);
            self.due = elapsed + BETWEEN_LINES;
            return;
        }
        let template = match fraction {
            Some(_) => "{bar:16} {wide_msg}",
            None => "{spinner} {wide_msg}",
        };
        let bar = console::bar(|| ProgressBar::new(BAR_STEPS));
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        bar.set_position((fraction.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
        bar.set_message(text);
        bar.tick();
        self.is_shown = true;
        self.due = elapsed + BETWEEN_BARS;
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            console::clear_bar();
        }
    }
}

/// Returns a function that shows the progress of a loop. Call the function in each turn, with the share
/// that is done, from 0 to 1. The function returns `false` when a signal has asked for a stop.
pub(crate) fn of_loop(what: &str) -> impl FnMut(f64) -> bool {
    let mut shown = None;
    move |fraction| {
        let (progress, began) = shown.get_or_insert_with(|| (Progress::new(), Instant::now()));
        let elapsed = began.elapsed();
        if progress.is_due(elapsed) {
            let text = format!("{what}, {:.0}%", 100.0 * fraction);
            progress.show(elapsed, Some(fraction), text);
        }
        !signals::stop_is_requested()
    }
}

/// Computes board `to` from board `from` again, and shows the progress. Returns `None` after a signal.
pub(crate) fn replay(board: &Grid, world: &World, from: u64, to: u64) -> Option<Grid> {
    let mut goes_on = of_loop("computing earlier boards again");
    let fraction = |generation| (generation - from) as f64 / (to - from) as f64;
    Simulation::replay_while(board, world, from, to, |now| goes_on(fraction(now)))
}

/// Runs `work`, and shows a spinner meanwhile. This is for work that cannot measure its own progress.
pub(crate) fn while_doing<T>(what: &str, work: impl FnOnce() -> T) -> T {
    while_showing(|| what.to_owned(), work)
}

/// Like `while_doing`, with words that change as the work goes on.
pub(crate) fn while_showing<T>(what: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
    let (working, done) = mpsc::channel::<()>();
    let show = move || {
        let began = Instant::now();
        let mut progress = Progress::new();
        let pause = |due: Duration| done.recv_timeout(due.saturating_sub(began.elapsed()));
        while pause(progress.due) == Err(RecvTimeoutError::Timeout) {
            let elapsed = began.elapsed();
            let text = format!("{}, for {}", what(), HumanDuration(elapsed));
            progress.show(elapsed, None, text);
        }
    };
    thread::scope(|scope| {
        // If the spinner's thread cannot start, the work runs without a spinner.
        let _ = thread::Builder::new().spawn_scoped(scope, show);
        let _working = working;
        work()
    })
}
