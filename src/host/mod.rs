//! The process's surroundings: its files, signals and children, and the resources that it has used.

pub(crate) mod backup;
mod board_file;
pub(crate) mod child;
pub(crate) mod copying;
pub(crate) mod cores;
mod descendants;
pub(crate) mod files;
mod footprint;
mod hidden_file;
mod load;
pub(crate) mod quoting;
pub(crate) mod replacement;
pub(crate) mod run_limits;
pub(crate) mod sandbox;
pub(crate) mod shell;
pub(crate) mod signals;
pub(crate) mod streams;
pub(crate) mod usage;
pub(crate) mod watch;

pub(crate) use board_file::BoardFile;
pub(crate) use hidden_file::HiddenFile;
