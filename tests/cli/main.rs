//! The real binary, end to end.

mod barrier_free;
mod bench;
mod check;
mod files;
mod golly;
#[cfg(unix)]
mod grade;
mod harness;
#[cfg(unix)]
mod keeping;
mod labs;
#[cfg(unix)]
mod last_board;
mod log;
mod pictures;
#[cfg(unix)]
mod play;
mod released;
mod resume;
mod run;
mod saved_traces;
#[cfg(unix)]
mod signals;
mod stats;
mod stress;
mod traces;
#[cfg(unix)]
#[path = "../common/watchdog.rs"]
mod watchdog;
