//! Running someone's own Life program many times, on boards chosen to break it.
//!
//! `grader` has the steps. `docs/grading.md` is the manual.

mod assignment;
mod case;
mod excerpt;
mod grade;
mod grader;
mod load;
mod page;
mod reports;
mod run;
pub(crate) mod saving;
mod shrinking;
mod suite;
mod summary;
mod watching;
mod workspace;

pub(crate) use assignment::{Assignment, GENERATIONS};
pub(crate) use grade::Grade;
pub(crate) use grader::Grader;
pub(crate) use reports::CsvReport;
pub(crate) use suite::Suite;
