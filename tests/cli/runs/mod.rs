//! `run`, `stress` and `bench`.

pub mod bench;
#[cfg(unix)]
pub mod last_board;
pub mod resume;
pub mod run;
pub mod stats;
pub mod stress;
