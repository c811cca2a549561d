//! A trace while it is recorded: its first and last events, and whether its files are sound.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::room;
use crate::console::{Failure, input};
use crate::engine::Simulation;
use crate::host::files;
use crate::life::Named;
use crate::observe::{Event, Listener, ThreadCost, TraceFilter, TraceSetup};
use crate::trace::{TraceFile, TracePlan};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Completion {
    Complete,
    CutShort,
}

/// A trace that is being recorded.
pub struct Tracing {
    plan: TracePlan,
    files: Vec<(PathBuf, Arc<TraceFile>)>,
    joined: Option<ThreadCost>,
    /// Why the run must stop, if a file turns out not to fit on its disk.
    lack_of_room: Option<String>,
}

impl Tracing {
    pub(super) fn new(plan: TracePlan, files: Vec<(PathBuf, Arc<TraceFile>)>) -> Tracing {
        Tracing {
            plan,
            files,
            joined: None,
            lack_of_room: None,
        }
    }

    pub fn filter(&self) -> &TraceFilter {
        &self.plan.filter
    }

    /// What the engine or the lab needs, to send its events here.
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

    /// Like `begin`, for an engine that has taken that long to start. It may not be the one that
    /// was planned.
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

    /// For a run whose length was not known in advance. `fraction` of it is done.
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

    pub fn has_failed(&self) -> bool {
        self.lack_of_room.is_some() || self.files.iter().any(|(_, file)| file.has_failed())
    }

    pub fn finish(&self, completion: Completion) -> Result<(), Failure> {
        self.publish(&Event::End {
            complete: completion == Completion::Complete,
            joined: self.joined,
        });
        for (path, file) in &self.files {
            if let Some(cause) = file.take_error() {
                let problem = format!("{}: the trace is incomplete ({cause})", files::shown(path));
                return Err(Failure::Run(format!(
                    "{problem}; free some space, or narrow it"
                )));
            }
        }
        match &self.lack_of_room {
            Some(problem) => Err(Failure::Run(problem.clone())),
            None => Ok(()),
        }
    }
}

fn cost(threads: Option<usize>, took: Duration) -> Option<ThreadCost> {
    Some(ThreadCost {
        threads: threads?,
        took_ns: took.as_nanos() as u64,
    })
}
