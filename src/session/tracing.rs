//! Checking a trace before a run, and opening and closing its files.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tracing::Level;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::Targets;

use super::Start;
use crate::console::{self, Failure, saving};
use crate::host::{files, replacement};
use crate::life::Position;
use crate::observe::{Event, Listener, TraceFilter, TraceHeader, TraceSetup};
use crate::trace::{TraceFile, TraceFormat, TracePlan, install_log};

pub struct TraceRequest {
    /// 1 logs phases and barriers, and 2 logs every message too.
    pub verbosity: u8,
    /// Empty means all.
    pub cells: Vec<Position>,
    pub generations: Option<RangeInclusive<u64>>,
    pub files: Vec<PathBuf>,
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Completion {
    Complete,
    CutShort,
}

/// A trace that can be recorded.
pub struct CheckedTrace {
    plan: TracePlan,
    formats: Vec<TraceFormat>,
}

/// A trace that is being recorded.
pub struct Tracing {
    plan: TracePlan,
    files: Vec<(PathBuf, Arc<TraceFile>)>,
}

impl TraceRequest {
    pub fn is_on(&self) -> bool {
        self.verbosity > 0 || !self.files.is_empty()
    }

    pub fn check(&self, run: &Traced) -> Result<CheckedTrace, Failure> {
        self.check_has_messages(run)?;
        let plan = self.plan(run)?;
        let formats = self.check_files(&plan, run)?;
        Ok(CheckedTrace { plan, formats })
    }

    /// Empties the trace files, so call it after every other check.
    pub fn open(&self, checked: CheckedTrace) -> Result<Tracing, Failure> {
        let CheckedTrace { plan, formats } = checked;
        let mut files = Vec::new();
        for (format, path) in formats.into_iter().zip(&self.files) {
            let file = replacement::create(path).map_err(|it| Failure::cannot_write(path, it))?;
            let file = TraceFile::new(format, file, plan.heading.size);
            files.push((path.clone(), Arc::new(file)));
        }
        if let Some(filter) = self.log_filter() {
            install_log(&plan, filter, console::log);
        }
        Ok(Tracing { plan, files })
    }

    fn check_has_messages(&self, run: &Traced) -> Result<(), Failure> {
        if run.has_messages {
            return Ok(());
        }
        let lack = format!(
            "{} has no cell messages to trace; the actors, barrier-free and pool engines have them",
            run.engine
        );
        if !self.files.is_empty() || !self.cells.is_empty() {
            return Err(Failure::Usage(lack));
        }
        if self.verbosity > 1 {
            console::note(lack);
        }
        Ok(())
    }

    fn plan(&self, run: &Traced) -> Result<TracePlan, Failure> {
        let start = run.start;
        let filter = self.filter(start, run.last)?;
        let heading = TraceHeader {
            size: start.grid.size(),
            edges: start.world.edges,
            rule: start.world.laws.rule,
            engine: run.engine.to_owned(),
            source: start.source.clone(),
            comments: start.comments.clone(),
            traced_cells: filter.cells.clone(),
            mutation: Some(start.world.laws.mutation),
            only_board: None,
        };
        let mut plan = TracePlan {
            heading,
            is_plain: start.job().is_plain,
            filter,
            run: start.generation.saturating_add(1)..=run.last,
            open_ended: run.open_ended,
        };
        if plan.traced_generations() == Ok(0) && !self.files.is_empty() {
            plan.heading.only_board = Some(start.grid.clone());
        }
        Ok(plan)
    }

    /// Returns the format of each file.
    fn check_files(&self, plan: &TracePlan, run: &Traced) -> Result<Vec<TraceFormat>, Failure> {
        let mut formats = Vec::new();
        let mut in_use = run.other_files.clone();
        for path in &self.files {
            let format = saving::check_output(path, &TraceFormat::BY_EXTENSION, &in_use)?;
            format
                .check(plan)
                .map_err(|problem| Failure::refused(path, problem))?;
            in_use.push(path);
            formats.push(format);
        }
        Ok(formats)
    }

    fn filter(&self, start: &Start, last: u64) -> Result<TraceFilter, Failure> {
        let filter = TraceFilter::new(&self.cells, self.generations.clone(), start.grid.size());
        let filter = filter.map_err(Failure::Usage)?;
        let first = start.generation;
        if let Some(range) = &filter.generations
            && (*range.start() > last || *range.end() <= first)
        {
            let run = format!("the run is from board {first} to board {last}");
            console::note(format!(
                "nothing will be traced: {run}, outside --trace-generations"
            ));
        }
        Ok(filter)
    }

    /// `-v` sets the level for threadlife as a whole, and `RUST_LOG` can refine it by target.
    fn log_filter(&self) -> Option<EnvFilter> {
        let from_environment = filter_from_environment();
        let wants_all = from_environment
            .as_ref()
            .is_some_and(traces_all_of_threadlife);
        let directive = match self.verbosity {
            0 => return from_environment,
            1 if !wants_all => "threadlife=debug",
            _ => "threadlife=trace",
        };
        let directive = directive.parse().expect("it is a valid directive");
        let filter = from_environment.unwrap_or_default();
        Some(filter.add_directive(directive))
    }
}

fn traces_all_of_threadlife(filter: &EnvFilter) -> bool {
    let targets = filter.to_string().parse::<Targets>();
    targets.is_ok_and(|targets| targets.would_enable("threadlife", &Level::TRACE))
}

fn filter_from_environment() -> Option<EnvFilter> {
    let text = std::env::var("RUST_LOG")
        .ok()
        .filter(|text| !text.is_empty())?;
    let complain = |error: &_| {
        console::note(format!(
            "RUST_LOG={text} is ignored ({error}); try RUST_LOG=debug"
        ))
    };
    EnvFilter::try_new(&text).inspect_err(complain).ok()
}

impl Tracing {
    pub fn filter(&self) -> &TraceFilter {
        &self.plan.filter
    }

    /// What the engine or the lab needs, to send its events here.
    pub fn setup(&self) -> TraceSetup {
        let listener = |(_, file): &(_, Arc<TraceFile>)| file.clone() as Arc<dyn Listener>;
        TraceSetup {
            filter: self.plan.filter.clone(),
            listeners: self.files.iter().map(listener).collect(),
        }
    }

    /// Writes the files' headers. The engine may not be the one that was planned.
    pub fn begin(&mut self, engine: &'static str) {
        self.plan.heading.engine = engine.to_owned();
        self.write(&Event::Start(Box::new(self.plan.heading.clone())));
    }

    fn write(&self, event: &Event) {
        for (_, file) in &self.files {
            file.on_event(event);
        }
    }

    pub fn has_failed(&self) -> bool {
        self.files.iter().any(|(_, file)| file.has_failed())
    }

    pub fn finish(&self, completion: Completion) -> Result<(), Failure> {
        let complete = completion == Completion::Complete;
        self.write(&Event::End { complete });
        for (path, file) in &self.files {
            if let Some(cause) = file.take_error() {
                let problem = format!("{}: the trace is incomplete ({cause})", files::shown(path));
                return Err(Failure::Run(format!(
                    "{problem}; free some space, or narrow it"
                )));
            }
        }
        Ok(())
    }
}
