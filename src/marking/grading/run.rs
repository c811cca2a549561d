//! The result of running a program once.

use std::sync::Arc;
use std::time::Duration;

use super::case::Case;
use super::probe::Probe;
use crate::life::Grid;
use crate::marking::answer::{Answer, Reading};
use crate::marking::excerpt::Excerpt;
use crate::marking::sandbox::run_limits::Overrun;
use crate::marking::sandbox::supervisor::{Hang, MOST_OUTPUT};
use crate::words::{as_text, plural};

#[derive(Clone)]
pub(super) struct TestRun {
    pub case: Arc<Case>,
    pub probe: Probe,
    /// The contents of the board's file, as the program was given them.
    pub board_file: Arc<[u8]>,
    /// The command with its standard input, as a user would type it.
    pub command: String,
    /// `None` if the program ended by itself, with exit code 0.
    pub failure: Option<RunFailure>,
    /// The answer that the program printed, or the reason why no answer could be read.
    pub answer: Result<Answer, String>,
    /// The `answer` as a board. `read_as` fills this in.
    pub board: Result<Grid, String>,
    pub output: Excerpt,
    pub errors: Excerpt,
    pub time: Duration,
}

#[derive(Clone)]
pub(super) enum RunFailure {
    Hung(Hang),
    /// The text is the cause, such as "exit code 1".
    Crashed(String),
    PastLimit(Overrun),
}

impl TestRun {
    pub fn read_as(&mut self, reading: &Reading) {
        let answer = self.answer.as_ref().map_err(String::clone);
        self.board = answer.and_then(|answer| answer.board(reading, &self.case.right));
    }

    pub fn passed(&self) -> bool {
        self.failure.is_none() && self.printed_the_right_board()
    }

    pub fn printed_the_right_board(&self) -> bool {
        self.board.as_ref() == Ok(&self.case.right)
    }

    pub fn gave_a_wrong_board(&self) -> bool {
        self.failure.is_none() && self.board.is_ok() && !self.passed()
    }

    pub fn hang(&self) -> Option<Hang> {
        match self.failure {
            Some(RunFailure::Hung(hang)) => Some(hang),
            _ => None,
        }
    }

    pub fn hung(&self) -> bool {
        self.hang().is_some()
    }

    pub fn passed_a_limit(&self) -> bool {
        matches!(self.failure, Some(RunFailure::PastLimit(_)))
    }

    /// Returns `true` if the run failed, and it seems that the OS had no thread, memory or disk for it.
    pub fn was_refused_something(&self) -> bool {
        let was_killed =
            matches!(&self.failure, Some(RunFailure::Crashed(exit)) if exit.contains("SIGKILL"));
        let tells = |excerpt: &Excerpt| excerpt.shortage().is_some();
        !self.passed() && (was_killed || tells(&self.errors) || tells(&self.output))
    }

    /// Returns `true` for a hang, other than a flood of output, and for a deadlock in Go. Go ends a
    /// program that has deadlocked, where other languages let the program hang.
    pub fn is_stuck(&self) -> bool {
        let has_deadlocked =
            self.failure.is_some() && self.errors.text().contains("all goroutines are asleep");
        has_deadlocked || self.hang().is_some_and(|hang| hang != Hang::Flooding)
    }

    /// Returns a clause on how this run failed, such as "it ended with exit code 1".
    pub fn what_happened(&self) -> String {
        let seconds = self.time.as_secs_f64();
        match (&self.failure, &self.board) {
            (Some(RunFailure::Hung(Hang::Flooding)), _) => {
                format!("it wrote over {} MiB, and was cut off", MOST_OUTPUT >> 20)
            }
            (Some(RunFailure::Hung(hang)), _) => {
                let state = match hang {
                    Hang::Asleep => ", and was asleep",
                    Hang::Pausing => ", and was still going, with pauses",
                    Hang::PastDeadline => ", when --budget ran out",
                    Hang::Busy => ", and was busy",
                    _ => "",
                };
                format!("it had not ended after {seconds:.1} s{state}")
            }
            (Some(RunFailure::Crashed(exit)), _) => format!("it ended with {exit}"),
            (Some(RunFailure::PastLimit(overrun)), _) => format!("it {overrun}"),
            (None, Err(problem)) => as_text(problem),
            (None, Ok(board)) if board.size() != self.case.right.size() => {
                let right = self.case.right.size();
                format!("its board is {}, and not {right}", board.size())
            }
            (None, Ok(board)) => {
                let wrong = board.differences(&self.case.right).count();
                format!("its board is wrong in {}", plural(wrong as u64, "cell"))
            }
        }
    }

    pub fn is_of(&self, case: &Case) -> bool {
        self.case.name == case.name
    }
}
