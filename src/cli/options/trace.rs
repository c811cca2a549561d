//! What to trace, and where to.

use std::fs::{self, File};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{ArgAction, Args};
use same_file::Handle;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::EnvFilter;

use super::{Start, values};
use crate::cli::support::files;
use crate::cli::{Failure, console};
use crate::engine::Engine;
use crate::life::{Named, Position};
use crate::observe::TraceFilter;
use crate::protocol::CellId;
use crate::trace::{Plan, Trace, TraceFormat};

#[derive(Args, Clone)]
#[command(next_help_heading = "Tracing")]
pub struct TraceOptions {
    /// Log phases and barriers; -vv logs every message too. RUST_LOG also works
    #[arg(short, long, action = ArgAction::Count)]
    verbose: u8,
    /// Trace only what this cell sends and receives (repeatable)
    #[arg(long, value_name = "ROW,COLUMN", value_parser = values::position)]
    trace_cell: Vec<Position>,
    /// Trace only these generations, both ends included
    #[arg(long, value_name = "A..B", value_parser = values::generations)]
    trace_generations: Option<RangeInclusive<u64>>,
    /// Record to .jsonl, .json (Perfetto), .mmd (Mermaid) or .html (a replay page) (repeatable)
    #[arg(long, value_name = "FILE")]
    trace_file: Vec<PathBuf>,
}

/// What the trace needs to know of a run.
pub struct Traced<'a> {
    pub start: &'a Start,
    /// What runs it, such as `actors`.
    pub engine: &'static str,
    pub has_messages: bool,
    /// The last generation, and whether that is only a far cap.
    pub last: u64,
    pub open_ended: bool,
    /// The board that it reads, and the files that it saves.
    pub other_files: Vec<&'a Path>,
}

impl<'a> Traced<'a> {
    pub fn run(
        start: &'a Start,
        engine: Engine,
        last: u64,
        open_ended: bool,
        files: &[Option<&'a Path>],
    ) -> Traced<'a> {
        let other_files = files.iter().copied().flatten().collect();
        Traced {
            start,
            engine: engine.name(),
            has_messages: engine.has_messages(),
            last,
            open_ended,
            other_files,
        }
    }
}

/// A trace that is being recorded.
pub struct Tracing {
    pub filter: TraceFilter,
    trace: Trace,
    paths: Vec<PathBuf>,
}

impl TraceOptions {
    pub fn is_on(&self) -> bool {
        self.verbosity() > 0 || !self.trace_file.is_empty()
    }

    fn verbosity(&self) -> u8 {
        let narrowed = !self.trace_cell.is_empty() || self.trace_generations.is_some();
        if self.verbose == 0 && narrowed && self.trace_file.is_empty() {
            2
        } else {
            self.verbose
        }
    }

    /// Empties the trace files, so call it after every other check.
    pub fn begin(&self, run: &Traced) -> Result<Tracing, Failure> {
        if !run.has_messages {
            let lack = format!(
                "{} has no cell messages to trace; the actors and pool engines have them",
                run.engine
            );
            if !self.trace_file.is_empty() || !self.trace_cell.is_empty() {
                return Err(Failure::Usage(lack));
            } else if self.verbosity() > 1 {
                console::note(lack);
            }
        }
        let start = run.start;
        let plan = Plan {
            size: start.grid.size(),
            world: start.world,
            mutants: start.job().mutants,
            engine: run.engine,
            source: start.source.clone(),
            comments: start.comments.clone(),
            filter: self.filter(start, run.last)?,
            run: start.generation.saturating_add(1)..=run.last,
            open_ended: run.open_ended,
        };
        let mut formats = Vec::new();
        for (index, path) in self.trace_file.iter().enumerate() {
            let refuse = |problem| Failure::refused(path, problem);
            let format = files::by_extension(path, &TraceFormat::BY_EXTENSION).map_err(refuse)?;
            format.check(&plan).map_err(refuse)?;
            let mut others = run
                .other_files
                .iter()
                .copied()
                .chain(self.trace_file[..index].iter().map(PathBuf::as_path));
            if others.any(|other| is_same_file(path, other)) {
                return Err(refuse(
                    "this run already reads or writes that file; give the trace another name"
                        .to_owned(),
                ));
            }
            files::check_writable(path).map_err(refuse)?;
            formats.push(format);
        }
        let create = |path: &PathBuf| {
            File::create(path).map_err(|cause| Failure::refused(path, files::cannot_write(cause)))
        };
        let files: Vec<File> = self
            .trace_file
            .iter()
            .map(create)
            .collect::<Result<_, _>>()?;
        let trace = Trace::install(
            &plan,
            self.log_filter(),
            console::log,
            formats.into_iter().zip(files).collect(),
        );
        Ok(Tracing {
            filter: plan.filter,
            trace,
            paths: self.trace_file.clone(),
        })
    }

    fn filter(&self, start: &Start, last: u64) -> Result<TraceFilter, Failure> {
        let size = start.grid.size();
        if let Some(at) = self.trace_cell.iter().find(|&&at| !size.contains(at)) {
            let corner = size.position(size.cells() - 1);
            return Err(Failure::Usage(format!(
                "--trace-cell {at} is off the {size} board; give 0,0 to {corner}"
            )));
        }
        if self
            .trace_generations
            .as_ref()
            .is_some_and(|range| *range.start() > last || *range.end() <= start.generation)
        {
            console::note(format_args!(
                "nothing will be traced: the run is from board {} to board {last}, outside --trace-generations",
                start.generation
            ));
        }
        let mut cells: Vec<CellId> = self
            .trace_cell
            .iter()
            .map(|&at| CellId::new(size.index(at)))
            .collect();
        cells.sort_unstable();
        cells.dedup();
        Ok(TraceFilter {
            cells,
            generations: self.trace_generations.clone(),
        })
    }

    /// `-v` sets the level for threadlife as a whole, and `RUST_LOG` can refine it by target.
    fn log_filter(&self) -> Option<EnvFilter> {
        let from_environment = std::env::var("RUST_LOG")
            .ok()
            .filter(|text| !text.is_empty())
            .and_then(|text| {
                EnvFilter::try_new(&text)
                    .inspect_err(|error| {
                        console::note(format_args!(
                            "RUST_LOG={text} is ignored ({error}); try RUST_LOG=debug"
                        ))
                    })
                    .ok()
            });
        let level = match self.verbosity() {
            0 => return from_environment,
            1 => LevelFilter::DEBUG,
            _ => LevelFilter::TRACE,
        };
        let level = from_environment
            .as_ref()
            .and_then(EnvFilter::max_level_hint)
            .map_or(level, |other| other.max(level));
        let directive = format!("threadlife={level}")
            .parse()
            .expect("a target and a level make a directive");
        Some(
            from_environment
                .unwrap_or_default()
                .add_directive(directive),
        )
    }
}

fn is_same_file(trace: &Path, other: &Path) -> bool {
    // Only a regular file is opened to compare it: opening a named pipe would wait for its other end.
    let handle = |path: &Path| {
        fs::metadata(path)
            .is_ok_and(|data| data.is_file())
            .then(|| Handle::from_path(path).ok())?
    };
    let other_handle = if crate::cli::input::is_standard_input(other) {
        Handle::stdin().ok()
    } else {
        handle(other)
    };
    files::destination(trace) == files::destination(other)
        || handle(trace).is_some_and(|ours| Some(ours) == other_handle)
}

impl Tracing {
    pub fn has_failed(&self) -> bool {
        self.trace.has_failed()
    }

    pub fn finish(&self, complete: bool) -> Result<(), Failure> {
        self.paths
            .iter()
            .zip(self.trace.finish(&crate::observe::Event::End { complete }))
            .try_for_each(|(path, outcome)| {
                outcome.map_or(Ok(()), Err).map_err(|cause| {
                    Failure::Run(format!(
                        "{}: the trace is incomplete ({cause}); free some space, or narrow it",
                        path.display()
                    ))
                })
            })
    }
}
