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
use super::options::{Completion, TraceOptions, Traced, Tracing};
use super::{Exit, Failure, console, saving};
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
        Ok(Plan {
            options: self,
            setup: self.engine.setup(&start)?,
            output: saving::prepare(output, start.job())?,
            checkpoint: self.checkpoint.prepare(&start)?,
            start,
            goal,
        })
    }
}

impl Plan<'_> {
    /// Catches signals, and opens the trace files.
    pub fn begin(mut self) -> Result<Session, Failure> {
        signals::catch(|| {}).map_err(Failure::Run)?;
        let tracing = self.options.trace.begin(&self.traced())?;
        self.setup.trace = Some(tracing.filter.clone());
        self.options.board.report_seed(&self.start);
        Ok(Session {
            start: self.start,
            goal: self.goal,
            setup: self.setup,
            output: self.output,
            checkpoint: self.checkpoint,
            tracing,
            progress: Progress::new(self.goal),
            began: Instant::now(),
        })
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
    pub fn start_engine(&self) -> Result<Simulation, Failure> {
        let board = self.start.grid.clone();
        let life = Simulation::start(board, self.start.generation, &self.setup);
        Ok(life.inspect_err(|_| drop(self.tracing.finish(Completion::CutShort)))?)
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn has_reached_goal(&self, generation: u64) -> bool {
        self.goal.is_reached(generation, self.elapsed())
    }

    /// Whether to stop short of the goal.
    pub fn must_stop(&self) -> bool {
        // A run that saves its result goes on without a reader.
        let is_unwanted = console::pipe_is_closed() && self.output.is_none();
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
        deliver(self.output).and(traced).and(checkpointed)?;
        if completion == Completion::CutShort && signals::stop_is_requested() {
            return Ok(Exit::Interrupted);
        }
        Ok(Exit::Done)
    }

    /// Closes the traces of a run that has failed.
    pub fn abandon(self, failure: Failure) -> Failure {
        drop(self.tracing.finish(Completion::CutShort));
        failure
    }
}
