//! The process's surroundings: its files, signals and children, and the resources that it has used.

mod board_file;
pub(crate) mod child;
pub(crate) mod copying;
pub(crate) mod cores;
mod descendants;
pub(crate) mod files;
pub(crate) mod replacement;
pub(crate) mod shell;
pub(crate) mod signals;
pub(crate) mod streams;
pub(crate) mod usage;

pub(crate) use board_file::BoardFile;
