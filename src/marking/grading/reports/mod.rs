//! A grade for people and for other programs: the page, a class's lines and CSV, Gradescope's file,
//! and cases as files.

pub(crate) mod cases;
mod csv;
mod findings;
mod gradescope;
mod page;
mod standstill;
mod summary;

pub(crate) use self::csv::CsvReport;
pub(crate) use self::gradescope::Gradescope;
