//! A grade or a run, in a line.

use std::fmt;

use super::grade::{Finding, Grade, Score, different_boards};
use super::run::{Mishap, Run};
use super::watching::{Hang, MOST_OUTPUT};
use crate::words::as_text;
use crate::words::plural;

impl Grade {
    /// What follows the verdict.
    pub(super) fn headline(&self) -> String {
        let Score { runs, failed } = self.score(|_| true);
        let of_all = format!("{failed} of {}", plural(runs as u64, "run"));
        match &self.finding {
            Finding::Unbuilt(unbuilt) => as_text(&unbuilt.why),
            Finding::Hung(run) => run.what_happened(),
            Finding::Crashed(run) | Finding::Unreadable(run) => {
                format!("{of_all} failed; {}", run.what_happened())
            }
            Finding::Flaky(run) => {
                let boards = different_boards(&self.runs, &run.case);
                let Score { runs, failed } = self.score(|other| other.is_of(&run.case));
                format!(
                    "one case gave {boards} different boards, and failed {failed} of its {runs} runs"
                )
            }
            Finding::Wrong { .. } => format!("{of_all} failed"),
            Finding::Right { .. } => format!("all {runs} runs passed"),
        }
    }

    /// All but the verdict.
    pub fn detail(&self) -> String {
        let mut parts = vec![self.headline()];
        match &self.finding {
            Finding::Unbuilt(unbuilt) => parts.extend(unbuilt.errors.headline.clone()),
            Finding::Wrong { smallest, mistakes } => {
                parts.push(match mistakes.fits.is_empty() {
                    true => mistakes.none_fits("all its answers"),
                    false => mistakes.summary(),
                });
                parts.push(format!("it fails on {}", smallest.case_in_words()));
            }
            _ => {}
        }
        parts.extend(
            self.failed_run()
                .and_then(|run| run.errors.headline.clone()),
        );
        parts.join("; ")
    }

    /// The names that fit, with spaces between them.
    pub(super) fn mistakes(&self) -> String {
        match &self.finding {
            Finding::Wrong { mistakes, .. } => mistakes.names().join(" "),
            _ => String::new(),
        }
    }

    pub fn left_out(&self) -> &[String] {
        &self.left_out
    }
}

impl Run {
    pub(super) fn what_happened(&self) -> String {
        let seconds = self.time.as_secs_f64();
        match (&self.mishap, &self.board) {
            (Some(Mishap::Hung(Hang::Flooding)), _) => {
                format!("it wrote over {} MiB, and was cut off", MOST_OUTPUT >> 20)
            }
            (Some(Mishap::Hung(hang)), _) => {
                let state = match hang {
                    Hang::Asleep => ", and was asleep",
                    Hang::Busy => ", and was busy",
                    _ => "",
                };
                format!("it had not ended after {seconds:.1} s{state}")
            }
            (Some(Mishap::Crashed(exit)), _) => format!("it ended with {exit}"),
            (None, Err(problem)) => as_text(problem),
            (None, Ok(board)) if board.size() != self.case.right.size() => {
                format!(
                    "its board is {}, and not {}",
                    board.size(),
                    self.case.right.size()
                )
            }
            (None, Ok(board)) => {
                let wrong = board.differences(&self.case.right).count();
                format!("its board is wrong in {}", plural(wrong as u64, "cell"))
            }
        }
    }

    pub(super) fn case_in_words(&self) -> String {
        let cells = plural(self.case.start.population() as u64, "live cell");
        format!(
            "{cells} after {}",
            plural(self.case.generations, "generation")
        )
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.runs {
            0 => "not run".to_owned(),
            runs => format!("{} of {runs} passed", runs - self.failed),
        })
    }
}
