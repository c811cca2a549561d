//! Running someone's own Life program many times, on boards chosen to break it.
//!
//! The `course` is what is asked of everyone, a `submission` is one hand-in, and the `probes` are
//! the ways of running it. `grader` has the steps, and `docs/grading.md` is the manual.

mod advice;
mod case;
mod case_runner;
mod causes;
mod course;
mod detector_runs;
mod findings;
mod grade;
mod grader;
mod neighbours;
mod own_board;
pub(crate) mod placeholders;
mod probe;
pub(crate) mod reports;
mod run;
mod schedule;
mod shrinking;
mod suite;
mod trial;

pub(crate) use course::Course;
pub(crate) use findings::Requirement;
pub(crate) use grade::Grade;
pub(crate) use grader::{Grader, ProgressSink};
pub(crate) use neighbours::Attempt;
pub(crate) use suite::Suite;
