//! Running someone's own Life program many times, on boards chosen to break it.
//!
//! A `Course` holds the settings for every submission, and a `Suite` holds the cases. Begin with
//! `grader.rs`, which has the steps. `schedule.rs` decides which runs are made, `trial.rs` keeps them,
//! and `case_runner.rs` makes each run. The result is a `Grade`, which `reports` puts into words.
//! `docs/grading.md` is the manual.

mod advice;
mod case;
mod case_runner;
mod causes;
mod course;
mod detector_runs;
mod grade;
mod grader;
mod neighbours;
mod own_board;
pub(crate) mod placeholders;
mod probe;
pub(crate) mod reports;
mod requirement;
mod run;
mod schedule;
mod shrinking;
mod suite;
mod trial;

pub(crate) use course::Course;
pub(crate) use grade::Grade;
pub(crate) use grader::{Grader, ProgressSink};
pub(crate) use neighbours::Attempt;
pub(crate) use requirement::Requirement;
pub(crate) use suite::Suite;
