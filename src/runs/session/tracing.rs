//! A trace while it is recorded: its first and last events, and the errors of its files.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::room;
use super::slow_log::SlowLog;
use crate::host::console::{self, Failure, input};
use crate::host::files;
use crate::life::Named;
use crate::simulator::engine::Simulation;
use crate::simulator::observe::{Event, Listener, ThreadCost, TraceFilter, TraceSetup};
use crate::watching::trace::{TraceFile, TracePlan};

/// This many generations are enough for the log to show how the generations of `barrier-free` overlap.
/// An engine with barriers runs one generation at a time anyway.
const GENERATIONS_AHEAD_OF_A_SLOW_LOG: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Completion {
    Complete,
    CutShort,
}

/// A trace that is being recorded.
pub struct Tracing {
    plan: TracePlan,
    files: Vec<(PathBuf, Arc<TraceFile>)>,
    slow_log: Option<Arc<SlowLog>>,
    /// A note to print at the end, which says where the messages went.
    closing_note: Option<String>,
    joined: Option<ThreadCost>,
    /// The error message, if a trace file turns out not to fit on its disk. The run must then stop.
    lack_of_room: Option<String>,
}

impl Tracing {
    pub(super) fn new(
        plan: TracePlan,
        files: Vec<(PathBuf, Arc<TraceFile>)>,
        slow_log: Option<Arc<SlowLog>>,
        closing_note: Option<String>,
    ) -> Tracing {
        Tracing {
            plan,
            files,
            slow_log,
            closing_note,
            joined: None,
            lack_of_room: None,
        }
    }

    pub fn filter(&self) -> &TraceFilter {
        &self.plan.filter
    }

    /// Returns the setup with which an engine or a lab sends its events to this trace.
    pub fn setup(&self) -> TraceSetup {
        let listener = |(_, file): &(_, Arc<TraceFile>)| file.clone() as Arc<dyn Listener>;
        TraceSetup {
            filter: self.plan.filter.clone(),
            listeners: self.files.iter().map(listener).collect(),
            ..TraceSetup::default()
        }
    }

    /// Writes the files' headers, for a lab, or for an engine that could not start.
    pub fn begin(&self) {
        self.publish(&Event::Start(Box::new(self.plan.heading.clone())));
    }

    /// Like `begin`, for an engine that has started. `took` is the time that the start needed. The
    /// engine may differ from the planned engine, so the header is updated.
    pub(super) fn begin_with(&mut self, life: &Simulation, took: Duration) {
        self.plan.heading.engine = life.engine().name().to_owned();
        self.plan.heading.started = cost(life.long_lived_threads(), took);
        self.begin();
    }

    /// Stops the engine, and notes how long its threads took to join.
    pub fn join_threads(&mut self, life: Simulation) {
        let threads = life.long_lived_threads();
        let began = Instant::now();
        drop(life);
        self.joined = cost(threads, began.elapsed());
    }

    fn publish(&self, event: &Event) {
        event.emit();
        for (_, file) in &self.files {
            file.on_event(event);
        }
    }

    /// Checks that the files will fit on their disks, for a run whose length was not known in advance.
    /// `fraction` is the share of the run that is done.
    pub(super) fn check_room(&mut self, fraction: f64) {
        if self.plan.filter.generations.is_some() {
            return;
        }
        for (path, file) in self.files.iter().filter(|(path, _)| !input::is_dash(path)) {
            if let Err(problem) = room::check(path, file.bytes_written() as f64 / fraction) {
                self.lack_of_room = Some(format!("{}: {problem}", files::shown(path)));
            }
        }
    }

    /// Prints the log so far, if `--delay` is holding it back.
    pub(super) fn reveal(&self) {
        self.slow_log.iter().for_each(|log| log.reveal());
    }

    /// Returns the number of generations that may run before `reveal` must be called.
    pub(super) fn until_revealed(&self, generation: u64) -> u64 {
        match &self.filter().generations {
            _ if self.slow_log.is_none() => u64::MAX,
            Some(range) if generation >= *range.end() => u64::MAX,
            Some(range) if generation + 1 < *range.start() => range.start() - generation - 1,
            _ => GENERATIONS_AHEAD_OF_A_SLOW_LOG,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.lack_of_room.is_some() || self.files.iter().any(|(_, file)| file.has_failed())
    }

    pub fn finish(&self, completion: Completion) -> Result<(), Failure> {
        self.publish(&Event::End {
            complete: completion == Completion::Complete,
            joined: self.joined,
        });
        self.reveal();
        for (path, file) in &self.files {
            if let Some(cause) = file.take_error() {
                let problem = format!("{}: the trace is incomplete ({cause})", files::shown(path));
                return Err(Failure::Run(format!(
                    "{problem}; free some space, or narrow it"
                )));
            }
        }
        if let Some(problem) = &self.lack_of_room {
            return Err(Failure::Run(problem.clone()));
        }
        self.closing_note.iter().for_each(console::note);
        Ok(())
    }
}

fn cost(threads: Option<usize>, took: Duration) -> Option<ThreadCost> {
    Some(ThreadCost {
        threads: threads?,
        took_ns: took.as_nanos() as u64,
    })
}
