//! What `run` and `stress` share: preparing, keeping watch between generations, and finishing.
//!
//! A [`Plan`] has checked everything and touched nothing. Beginning it gives a [`Session`], which
//! must be finished.

mod checkpoint;
mod goal;
mod progress;

use std::path::Path;
use std::time::{Duration, Instant};

use clap::Args;

use self::checkpoint::{Checkpoint, CheckpointOptions};
pub use self::goal::Goal;
use self::progress::Progress;
use super::options::{BoardOptions, EngineOptions, Fallback, MutantOptions, Start};
use super::options::{Completion, TraceOptions, Traced, Tracing, why_not_actors};
use super::{Exit, Failure, console, input, saving};
use crate::engine::{Setup, Simulation};
use crate::format::Snapshot;
use crate::host::{BoardFile, signals};
use crate::life::Named;

#[derive(Args)]
pub struct SessionOptions {
    #[command(flatten)]
    pub board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    pub trace: TraceOptions,
    #[command(flatten)]
    pub mutants: MutantOptions,
    #[command(flatten)]
    checkpoint: CheckpointOptions,
}

pub struct Plan<'a> {
    options: &'a SessionOptions,
    pub start: Start,
    pub goal: Goal,
    pub setup: Setup,
    pub output: Option<BoardFile>,
    checkpoint: Option<Checkpoint>,
}

pub struct Session {
    pub start: Start,
    pub goal: Goal,
    pub setup: Setup,
    pub output: Option<BoardFile>,
    checkpoint: Option<Checkpoint>,
    tracing: Tracing,
    /// A run that writes a file goes on without a reader.
    keeps_files: bool,
    progress: Progress,
    began: Instant,
}

impl SessionOptions {
    pub fn load(&self, fallback: Fallback) -> Result<Start, Failure> {
        self.board.load(fallback, self.mutants, self.engine.engine)
    }

    pub fn plan(
        &self,
        start: Start,
        goal: Goal,
        output: Option<&Path>,
    ) -> Result<Plan<'_>, Failure> {
        signals::catch(|| {}).map_err(Failure::Run)?;
        Ok(Plan {
            options: self,
            setup: self.engine.setup(&start)?,
            output: saving::prepare(output, start.job())?,
            checkpoint: self.checkpoint.prepare(&start)?,
            start,
            goal,
        })
    }

    /// Whether the run saves a board over the file that it started from.
    pub fn replaces_input(&self, output: Option<&Path>) -> bool {
        let saved = [output, self.checkpoint.checkpoint.as_deref()];
        let is_input = |path| {
            self.board
                .file
                .as_deref()
                .is_some_and(|input| input::is_same_file(path, input))
        };
        saved.into_iter().flatten().any(is_input)
    }
}

impl Plan<'_> {
    /// Opens the trace files, and starts the engine.
    pub fn begin(mut self) -> Result<(Session, Simulation), Failure> {
        let mut tracing = self.options.trace.open(&self.traced())?;
        self.options.board.report_seed(&self.start);
        let life = self.start_engine(&mut tracing)?;
        let session = Session {
            keeps_files: self.keeps_files(),
            start: self.start,
            goal: self.goal,
            setup: self.setup,
            output: self.output,
            checkpoint: self.checkpoint,
            tracing,
            progress: Progress::new(self.goal),
            began: Instant::now(),
        };
        Ok((session, life))
    }

    fn start_engine(&mut self, tracing: &mut Tracing) -> Result<Simulation, Failure> {
        self.setup.trace = Some(tracing.filter().clone());
        let start = &self.start;
        let started = Simulation::start(start.grid.clone(), start.generation, &self.setup);
        let engine = started
            .as_ref()
            .map_or(self.setup.engine, Simulation::engine);
        if engine != self.setup.engine {
            console::note(why_not_actors(start.grid.size(), engine));
            self.setup.engine = engine;
        }
        tracing.begin(engine.name());
        Ok(started.inspect_err(|_| drop(tracing.finish(Completion::CutShort)))?)
    }

    fn keeps_files(&self) -> bool {
        self.output.is_some()
            || self.checkpoint.is_some()
            || !self.options.trace.trace_file.is_empty()
    }

    fn traced(&self) -> Traced<'_> {
        let input = self.options.board.file.as_deref();
        let output = self.output.as_ref().map(|file| file.path.as_path());
        let checkpoint = self.options.checkpoint.checkpoint.as_deref();
        Traced {
            start: &self.start,
            engine: self.setup.engine.name(),
            has_messages: self.setup.engine.has_messages(),
            last: self.goal.last,
            open_ended: self.goal.is_open_ended,
            other_files: [input, output, checkpoint].into_iter().flatten().collect(),
        }
    }
}

impl Session {
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn has_reached_goal(&self, generation: u64) -> bool {
        self.goal.is_reached(generation, self.elapsed())
    }

    /// Whether to stop short of the goal.
    pub fn must_stop(&self) -> bool {
        let is_unwanted = !self.keeps_files && console::is_deserted();
        signals::stop_is_requested() || is_unwanted || self.tracing.has_failed()
    }

    /// Call this after each advance. `board` is called only when it is needed.
    pub fn reached(&mut self, generation: u64, board: impl FnOnce() -> Snapshot) {
        self.progress.update(generation, self.elapsed());
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.save_if_due(board);
        }
    }

    /// Closes the traces, saves the last checkpoint, and hands the `-o` file to `deliver`.
    /// Each is tried whatever became of the others.
    pub fn finish(
        self,
        last: &Snapshot,
        completion: Completion,
        deliver: impl FnOnce(Option<BoardFile>) -> Result<(), Failure>,
    ) -> Result<Exit, Failure> {
        drop(self.progress);
        let traced = self.tracing.finish(completion);
        let checkpointed = self.checkpoint.map_or(Ok(()), |file| file.save(last));
        let saved = Failure::either(deliver(self.output), checkpointed);
        Failure::either(saved, traced)?;
        if completion == Completion::CutShort && signals::stop_is_requested() {
            return Ok(Exit::Interrupted);
        }
        Ok(Exit::Done)
    }
}
