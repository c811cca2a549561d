//! `check`, `grade` and `races`.

pub mod check;
#[cfg(unix)]
pub mod grade;
#[cfg(unix)]
mod races;
