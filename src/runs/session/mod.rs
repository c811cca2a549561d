//! A long job, for `run` and `stress`: preparing it, advancing it, saving it and finishing it.
//!
//! A [`RunPlan`] has checked everything and changed no file. [`RunPlan::begin`] gives a [`Session`],
//! which must be finished. No code here depends on how the command line is parsed.

mod checkpoint;
mod files;
mod frames;
mod goal;
mod job;
mod log;
mod plan;
mod room;
mod run_loop;
mod running;
mod slow_log;
mod start;
mod stats;
mod trace_request;
mod tracing;

pub(crate) use checkpoint::CheckpointRequest;
pub(crate) use files::SessionFiles;
pub(crate) use frames::Frames;
pub(crate) use goal::{Goal, last_generation};
pub(crate) use plan::RunPlan;
pub(crate) use run_loop::RunLoop;
pub(crate) use running::Session;
pub(crate) use start::Start;
pub(crate) use stats::StatsRequest;
pub(crate) use trace_request::{TraceRequest, Traced};
pub(crate) use tracing::{Completion, Tracing};
