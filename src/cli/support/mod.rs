//! The process's surroundings: its streams, files, signals and resources.

pub(super) mod console;
pub(super) mod files;
pub(super) mod long_run;
pub(super) mod output;

mod progress;
pub(super) mod signals;
pub(super) mod usage;
