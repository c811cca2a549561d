//! `check` and `grade`.

pub mod check;
#[cfg(unix)]
pub mod grade;
