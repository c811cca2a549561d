//! Checking a trace before a run, and opening its files.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tracing_subscriber::filter::Targets;

use super::slow_log::SlowLog;
use super::{Start, Tracing, log, room};
use crate::host::console::{self, Failure, input, saving};
use crate::host::{files, replacement};
use crate::life::Position;
use crate::simulator::observe::{Actor, TraceFilter};
use crate::watching::trace::{TraceFile, TraceFormat, TracePlan, install_log};

pub struct TraceRequest {
    /// 1 logs phases and barriers, and 2 logs every message too.
    pub verbosity: u8,
    /// The time to wait after each line of the log.
    pub delay: Option<Duration>,
    /// The cells to trace. An empty list means all cells.
    pub cells: Vec<Position>,
    pub generations: Option<RangeInclusive<u64>>,
    pub files: Vec<PathBuf>,
}

/// The facts about a run that are needed to check its trace.
pub struct Traced<'a> {
    pub start: &'a Start,
    /// The name of the engine, such as `actors`.
    pub engine: &'a str,
    pub has_messages: bool,
    /// The last generation. If `open_ended` is `true`, this is only a distant limit.
    pub last: u64,
    pub open_ended: bool,
    /// `true` if the run is sure to compute every generation up to `last`.
    pub runs_them_all: bool,
    /// The other files that the run reads or saves, which the trace must not overwrite.
    pub other_files: Vec<&'a Path>,
}

/// A trace that can be recorded.
pub struct CheckedTrace {
    plan: TracePlan,
    formats: Vec<TraceFormat>,
    log: Option<Targets>,
    has_messages: bool,
}

impl TraceRequest {
    pub fn is_on(&self) -> bool {
        self.verbosity > 0 || !self.files.is_empty()
    }

    /// Returns `true` if the trace goes to any file other than standard output.
    pub fn keeps_files(&self) -> bool {
        self.files.iter().any(|path| !input::is_dash(path))
    }

    /// Reserves standard output if a trace file is `-`. Call this, or `check`, before anything is
    /// printed.
    pub fn claim_standard_output(&self) {
        if self.files.iter().any(|path| input::is_dash(path)) {
            console::take_output();
        }
    }

    pub fn check(&self, run: &Traced) -> Result<CheckedTrace, Failure> {
        self.claim_standard_output();
        self.check_has_messages(run)?;
        let plan = self.plan(run)?;
        let formats = self.check_files(&plan, run)?;
        let log = log::filter(self.verbosity);
        if self.delay.is_some() && log.is_none() {
            let problem = "--delay slows the log, and there is none";
            let advice = "add --trace-cell ROW,COLUMN or -v";
            return Err(Failure::Usage(format!("{problem}; {advice}")));
        }
        Ok(CheckedTrace {
            plan,
            formats,
            log,
            has_messages: run.has_messages,
        })
    }

    /// Opens and empties the trace files. Call this after every other check, so that a refusal loses no
    /// file.
    pub fn open(&self, checked: CheckedTrace) -> Result<Tracing, Failure> {
        let CheckedTrace {
            plan,
            formats,
            log,
            has_messages,
        } = checked;
        let is_logged = log.is_some();
        let size = plan.heading.size;
        let mut files = Vec::new();
        for (format, path) in formats.into_iter().zip(&self.files) {
            let file = TraceFile::new(format, create(path)?, size);
            files.push((path.clone(), Arc::new(file)));
        }
        let slow_log = self.delay.map(|delay| Arc::new(SlowLog::new(delay)));
        match (log, slow_log.clone()) {
            (Some(filter), Some(slow_log)) => {
                install_log(size, filter, has_messages, move |line| slow_log.add(line));
            }
            (Some(filter), None) => install_log(size, filter, has_messages, console::log),
            (None, _) => {}
        }
        Ok(Tracing::new(
            plan,
            files,
            slow_log,
            self.closing_note(is_logged),
        ))
    }

    /// Returns a note that says where the traced messages went. `--trace-cell` alone turns the log on,
    /// but with `--trace-file` it does not, and that silence can surprise the user.
    fn closing_note(&self, is_logged: bool) -> Option<String> {
        let mut what = "the messages".to_owned();
        match self.cells[..] {
            [] => {}
            [at] => what += &format!(" of {}", Actor::Cell(at)),
            _ => what += &format!(" of {} cells", self.cells.len()),
        }
        if let Some(range) = &self.generations {
            what += &format!(" in generations {}..{}", range.start(), range.end());
        }
        let is_narrowed = !self.cells.is_empty() || self.generations.is_some();
        let named = self.files.iter().filter(|path| !input::is_dash(path));
        let names: Vec<String> = named.map(|path| files::shown(path)).collect();
        (is_narrowed && !is_logged && !names.is_empty()).then(|| {
            format!(
                "wrote {what} to {}; add -vv to log them too",
                names.join(" and ")
            )
        })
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
        let heading = start.trace_header(run.engine, &filter.cells);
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
        let mut has_standard_output = false;
        let generations = match plan.traced_generations() {
            Ok(generations) if run.runs_them_all => generations,
            _ => 0,
        };
        for path in &self.files {
            let refuse = |problem| Failure::refused(path, problem);
            if input::is_dash(path) {
                if std::mem::replace(&mut has_standard_output, true) {
                    return Err(refuse("it is given twice; leave one out".to_owned()));
                }
                formats.push(TraceFormat::Jsonl);
                continue;
            }
            let format = saving::check_output(path, &TraceFormat::BY_EXTENSION, &in_use)?;
            format.check(plan).map_err(refuse)?;
            let bytes = generations as f64 * format.bytes_a_generation(plan);
            room::check(path, bytes).map_err(refuse)?;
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
}

fn create(path: &Path) -> Result<Box<dyn Write + Send>, Failure> {
    if input::is_dash(path) {
        return Ok(Box::new(console::take_output()));
    }
    let file = replacement::create(path).map_err(|cause| Failure::cannot_write(path, cause))?;
    Ok(Box::new(file))
}
