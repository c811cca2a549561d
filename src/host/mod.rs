//! The process's surroundings: its files, its signals, and the resources that it has used.

mod board_file;
pub(crate) mod files;
pub(crate) mod replacement;
pub(crate) mod signals;
pub(crate) mod streams;
pub(crate) mod usage;

pub(crate) use board_file::BoardFile;
