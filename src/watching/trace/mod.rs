//! What becomes of the events: the log, one file or folder for each export, and the questions
//! that `saved` asks.
//!
//! All of them take the typed `Event`, so they cannot tell a live run from a saved one.

mod diagram;
mod export;
mod file;
mod format;
mod json;
mod log;
mod mermaid;
mod page;
mod perfetto;
mod plan;
pub(crate) mod saved;
#[cfg(test)]
mod tests;
mod wording;
mod writing;

pub(crate) use file::TraceFile;
pub(crate) use format::TraceFormat;
pub(crate) use log::{LogLines, LogWidth, install_log};
pub(crate) use plan::TracePlan;
pub(crate) use wording::{describe, describe_sent};
pub(crate) use writing::is_writing;
