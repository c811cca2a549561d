//! Running someone's own Life program many times, on boards chosen to break it.
//!
//! The `course` is what is asked of everyone, a `submission` is one hand-in, and the `probes` are
//! the ways of running it. `grader` has the steps, and `docs/grading.md` is the manual.

mod advice;
pub(super) mod case;
mod causes;
mod course;
mod excerpt;
pub(super) mod findings;
pub(super) mod grade;
mod grader;
mod neighbours;
mod own_board;
pub(crate) mod placeholders;
pub(crate) mod reports;
pub(super) mod run;
mod shrinking;
pub(crate) mod submission;
mod suite;
mod trial;
pub(super) mod workspace;

pub(crate) use course::{Commands, Course};
pub(crate) use findings::Requirement;
pub(crate) use grade::{Grade, NotGraded};
pub(crate) use grader::{Grader, GradingHost, Onlooker};
pub(crate) use neighbours::Attempt;
pub(crate) use submission::Submission;
pub(crate) use suite::Suite;
