//! Signals, and keeping a user's files.

#[cfg(unix)]
pub mod keeping;
#[cfg(unix)]
pub mod signals;
