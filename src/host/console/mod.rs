//! How any command talks to its user: output, notes, progress, the files that the user names, and
//! the exit code.

pub(crate) mod input;
mod outcome;
mod printing;
pub(crate) mod progress;
pub(crate) mod saving;

pub(crate) use outcome::{Exit, Failure};
pub(crate) use printing::*;
