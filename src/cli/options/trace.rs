//! The options that choose the events to trace, and the files to write them to.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgAction, Args};

use super::values;
use crate::life::Position;
use crate::runs::session::TraceRequest;

#[derive(Args, Clone)]
#[command(next_help_heading = "Tracing")]
pub struct TraceOptions {
    /// Log threads, phases and barriers; -vv logs every message too. RUST_LOG also works, with the
    /// targets threadlife::run (info), threadlife::phase (debug), threadlife::message and
    /// threadlife::board (trace)
    #[arg(short, long, action = ArgAction::Count)]
    verbose: u8,
    /// Trace only what this cell sends and receives (repeatable)
    #[arg(long, value_name = "ROW,COLUMN", value_parser = values::position)]
    trace_cell: Vec<Position>,
    /// Trace only these generations, both ends included
    #[arg(long, value_name = "A..B", value_parser = values::generations)]
    trace_generations: Option<RangeInclusive<u64>>,
    /// Record to .jsonl, .log, .json (Perfetto), .mmd (Mermaid), .svg or .html (a replay page); -
    /// is JSONL on standard output (repeatable)
    #[arg(long, value_name = "FILE")]
    trace_file: Vec<PathBuf>,
    /// Wait this long after each line of the log, such as 500ms; the threads do not wait
    #[arg(long, value_name = "TIME", value_parser = values::duration_or_zero)]
    delay: Option<Duration>,
}

impl TraceOptions {
    pub fn request(&self) -> TraceRequest {
        let is_narrowed = !self.trace_cell.is_empty() || self.trace_generations.is_some();
        // A filter implies `-vv` if there is no trace file, or if `--delay` shows that the user wants
        // the log.
        let is_for_the_log = self.trace_file.is_empty() || self.delay.is_some();
        let implies_log = is_narrowed && self.verbose == 0 && is_for_the_log;
        TraceRequest {
            verbosity: if implies_log { 2 } else { self.verbose },
            delay: self.delay,
            cells: self.trace_cell.clone(),
            generations: self.trace_generations.clone(),
            files: self.trace_file.clone(),
        }
    }
}
