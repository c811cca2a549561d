//! The process's own surroundings: its console, files, signals and child processes.
//!
//! Begin with `console/printing.rs`, which prints what commands say, and `replacement.rs`, which saves a
//! file without ever losing the old content. No code here depends on a particular command.

pub(crate) mod backup;
mod board_file;
pub(crate) mod child;
pub(crate) mod console;
pub(crate) mod descendants;
pub(crate) mod files;
mod hidden_file;
pub(crate) mod quoting;
pub(crate) mod replacement;
pub(crate) mod shell;
pub(crate) mod signals;
pub(crate) mod streams;
pub(crate) mod usage;

pub(crate) use board_file::BoardFile;
pub(crate) use hidden_file::HiddenFile;
