//! The log under `--delay`. The threads run at full speed and leave their lines here, and the lines are
//! printed slowly afterwards. Slowing the threads themselves would change the schedule that the log
//! shows.

use std::mem;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::host::console;
use crate::host::signals;
use crate::words::with_commas;

/// These lines take about 50 MB. They hold every message of 32 generations on a 20x20 board, or of one
/// generation on a 125x125 board.
const MOST_LINES_WAITING: usize = 400_000;
const BETWEEN_LOOKS_FOR_CTRL_C: Duration = Duration::from_millis(50);

pub(super) struct SlowLog {
    delay: Duration,
    waiting: Mutex<Vec<String>>,
    note_of_overflow: Once,
}

impl SlowLog {
    pub fn new(delay: Duration) -> SlowLog {
        SlowLog {
            delay,
            waiting: Mutex::default(),
            note_of_overflow: Once::new(),
        }
    }

    pub fn add(&self, line: &str) {
        let mut waiting = self.waiting();
        waiting.push(line.to_owned());
        if waiting.len() == MOST_LINES_WAITING {
            self.note_of_overflow.call_once(|| {
                console::note(format!(
                    "over {} lines are waiting, so the threads must now wait for the log, and its \
                     times and orders show that; narrow it with --trace-cell",
                    with_commas(MOST_LINES_WAITING as u64)
                ));
            });
            // The lock stays held, so no other thread can add a line.
            self.print_slowly(mem::take(&mut waiting));
        }
    }

    /// Prints the lines so far. Call this while the threads have nothing to do.
    pub fn reveal(&self) {
        let lines = mem::take(&mut *self.waiting());
        self.print_slowly(lines);
    }

    fn waiting(&self) -> MutexGuard<'_, Vec<String>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Prints each line and then waits for `delay`. After Ctrl-C, the remaining lines are dropped.
    fn print_slowly(&self, lines: Vec<String>) {
        for line in lines {
            if is_time_to_stop() {
                return;
            }
            console::log(&line);
            let began = Instant::now();
            while let Some(left) = self.delay.checked_sub(began.elapsed())
                && !is_time_to_stop()
            {
                thread::sleep(left.min(BETWEEN_LOOKS_FOR_CTRL_C));
            }
        }
    }
}

fn is_time_to_stop() -> bool {
    signals::stop_is_requested() || console::log_is_closed()
}
