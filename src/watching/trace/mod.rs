//! The uses of the events: the log, the exports (each in its own file or folder), and the analysis of
//! saved traces in `saved`.
//!
//! All of these take the same `Event` type, so they treat a live run and a saved run alike.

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
