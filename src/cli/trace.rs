//! `threadlife trace`: analyses a saved trace, or converts the trace to another format.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;

use super::options::values;
use super::{Exit, Failure, console, input, saving};
use crate::host::replacement::Replacement;
use crate::host::streams::Blocking;
use crate::host::{files, signals};
use crate::life::Position;
use crate::simulator::observe::{Event, TraceFilter, TraceHeader};
use crate::watching::trace::TraceFormat;
use crate::watching::trace::saved::{
    Conversion, ConversionError, OrderSearch, SavedTrace, Summary,
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  threadlife --pattern blinker --size 5x5 -g 2 --trace-file run.jsonl
  threadlife trace run.jsonl
  threadlife trace run.jsonl --order 145 275
  threadlife trace run.jsonl --trace-cell 2,2 -o cell.log
  threadlife trace run.jsonl --trace-cell 2,2 --trace-generations 1..1 -o cell.svg")]
pub(super) struct TraceCommandOptions {
    /// A trace that --trace-file saved; - is standard input
    #[arg(value_name = "FILE.jsonl")]
    file: PathBuf,
    /// Say whether the send of message A happens-before the send of message B
    #[arg(long, num_args = 2, value_names = ["A", "B"], value_parser = message_id)]
    #[arg(action = clap::ArgAction::Set, conflicts_with = "output")]
    order: Option<Vec<u64>>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Turn it into .log (the readable log), .html (a replay page), .svg, .mmd (Mermaid), .json
    /// (Perfetto) or .jsonl
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep only what this cell sends and receives (repeatable)
    #[arg(long, value_name = "ROW,COLUMN", value_parser = values::position)]
    trace_cell: Vec<Position>,
    /// Keep only these generations, both ends included
    #[arg(long, value_name = "A..B", value_parser = values::generations)]
    trace_generations: Option<RangeInclusive<u64>>,
}

/// Reads a message's id, with or without the `#` that the log shows.
fn message_id(text: &str) -> Result<u64, String> {
    let number = text.strip_prefix('#').unwrap_or(text).parse();
    number.map_err(|_| "expected a message's id, such as 2285".to_owned())
}

pub(super) fn run(options: &TraceCommandOptions) -> Result<Exit, Failure> {
    let mut source = TraceSource::open(options)?;
    if let Some(&[a, b]) = options.order.as_deref() {
        return order(options, source, [a, b]);
    }
    let mut summary = Summary::new(&source.heading);
    match &options.output {
        Some(path) => convert(options, &mut source, &mut summary, path)?,
        None => source.for_each(|event| {
            summary.observe(event);
            Ok(())
        })?,
    }
    if signals::stop_is_requested() {
        return Ok(Exit::Interrupted);
    }
    if summary.generations() == 0 && options.trace_generations.is_some() {
        console::note("the trace has no generation in --trace-generations");
    }
    if options.json {
        console::print(summary.json())?;
    } else if options.output.is_none() {
        console::print(summary.page())?;
    } else if !summary.is_complete {
        console::note("the trace is incomplete, and was read as far as it goes");
    }
    Ok(Exit::Done)
}

fn order(
    options: &TraceCommandOptions,
    mut source: TraceSource,
    ids: [u64; 2],
) -> Result<Exit, Failure> {
    if ids[0] == ids[1] {
        return Err(Failure::Usage(
            "--order needs two different messages; change one id".to_owned(),
        ));
    }
    let mut search = OrderSearch::new(&source.heading, ids);
    source.for_each(|event| {
        search.observe(event);
        Ok(())
    })?;
    let order = search
        .finish()
        .map_err(|problem| refusal(&options.file, problem))?;
    match options.json {
        true => console::print(order.json())?,
        false => console::print(order.page())?,
    }
    Ok(Exit::Done)
}

/// Converts the trace to the format of `path`. An existing file is replaced only after the whole trace
/// has been read and written.
fn convert(
    options: &TraceCommandOptions,
    source: &mut TraceSource,
    summary: &mut Summary,
    path: &Path,
) -> Result<(), Failure> {
    let refuse = |problem| Failure::refused(path, problem);
    let failure = |error| match error {
        ConversionError::TooLarge(problem) => refuse(problem),
        ConversionError::Unwritten(cause) => saving::unsaved(path, cause),
    };
    let format = files::by_extension(path, &TraceFormat::BY_EXTENSION).map_err(refuse)?;
    input::check_is_unused(path, &[&options.file])?;
    signals::catch(signals::exit_at_once).map_err(Failure::Run)?;
    let file = Replacement::begin(path).map_err(|cause| Failure::cannot_write(path, cause))?;
    let mut conversion = Conversion::begin(format, &source.heading, file).map_err(failure)?;
    source.for_each(|event| {
        summary.observe(event);
        conversion.write(event).map_err(failure)
    })?;
    if signals::stop_is_requested() {
        return Ok(());
    }
    conversion
        .out
        .commit()
        .map_err(|cause| saving::unsaved(path, cause))
}

/// A saved trace, narrowed by `--trace-cell` and `--trace-generations`.
struct TraceSource<'a> {
    path: &'a Path,
    trace: SavedTrace,
    filter: TraceFilter,
    heading: TraceHeader,
}

impl<'a> TraceSource<'a> {
    fn open(options: &'a TraceCommandOptions) -> Result<TraceSource<'a>, Failure> {
        let path = options.file.as_path();
        let trace = reader_of(path).and_then(SavedTrace::open);
        let trace = trace.map_err(|problem| refusal(path, problem))?;
        let mut heading = trace.heading.clone();
        let generations = options.trace_generations.clone();
        let filter = TraceFilter::new(&options.trace_cell, generations, heading.size);
        let filter = filter.map_err(Failure::Usage)?;
        heading.narrow_to(&filter.cells).map_err(Failure::Usage)?;
        Ok(TraceSource {
            path,
            trace,
            filter,
            heading,
        })
    }

    fn for_each(
        &mut self,
        mut take: impl FnMut(&Event) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        while let Some(event) = self
            .trace
            .next_event()
            .map_err(|it| refusal(self.path, it))?
        {
            if signals::stop_is_requested() {
                break;
            }
            if self.filter.keeps(&event) {
                take(&event)?;
            }
        }
        if let Some(line) = self.trace.first_unknown {
            console::note(format!(
                "events that this release does not know were skipped, from line {line}"
            ));
        }
        Ok(())
    }
}

fn reader_of(path: &Path) -> Result<Box<dyn Read>, String> {
    if input::is_dash(path) {
        return match io::stdin().is_terminal() {
            true => Err("it is a terminal; pipe a trace in, or name its file".to_owned()),
            false => Ok(Box::new(Blocking(io::stdin()))),
        };
    }
    match File::open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            Err("no such file; record one with --trace-file FILE.jsonl".to_owned())
        }
        Err(cause) => Err(format!("cannot open it ({cause}); check its permissions")),
    }
}

fn refusal(path: &Path, problem: String) -> Failure {
    Failure::Usage(format!("{}: {problem}", input::name(path)))
}
