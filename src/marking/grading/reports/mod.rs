//! The forms in which a grade is reported: a page for the student, a line or a CSV row for each student
//! of a class, Gradescope's file, and cases as files.

pub(crate) mod cases;
mod csv;
mod findings;
mod gradescope;
mod page;
mod summary;

pub(crate) use self::csv::CsvReport;
pub(crate) use self::gradescope::Gradescope;
