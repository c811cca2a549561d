//! The readable log: in the terminal while a run goes on, or in a `.log` file.

mod export;
mod lines;
mod subscriber;

pub(super) use export::LogExport;
pub(crate) use lines::{LogLines, LogWidth};
pub(crate) use subscriber::install_log;
