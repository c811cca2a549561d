//! The log, trace files and `play`.

pub mod log;
#[cfg(unix)]
pub mod play;
pub mod saved_traces;
pub mod traces;
