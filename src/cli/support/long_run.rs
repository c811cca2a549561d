//! What `run` and `stress` do between generations: progress, checkpoints, and noticing that they must stop.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;

use super::output::Output;
pub use super::progress::Goal;
use super::progress::Progress;
use super::{console, signals};
use crate::cli::Failure;
use crate::cli::options::{Start, values};
use crate::format::Snapshot;
use crate::life::{Grid, World};

#[derive(Args, Clone)]
#[command(next_help_heading = "Long runs")]
pub struct CheckpointOptions {
    /// Keep saving the board here, so that a killed run can go on from it
    #[arg(long, value_name = "FILE.rle")]
    checkpoint: Option<PathBuf>,
    /// The time between checkpoints
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = values::duration, requires = "checkpoint")]
    checkpoint_every: Duration,
}

pub struct Checkpoint {
    output: Output,
    every: Duration,
    due: Duration,
}

impl CheckpointOptions {
    pub fn path(&self) -> Option<&Path> {
        self.checkpoint.as_deref()
    }

    pub fn prepare(&self, start: &Start) -> Result<Option<Checkpoint>, Failure> {
        let Some(path) = self.path() else {
            return Ok(None);
        };
        let refuse = |problem| Err(Failure::refused(path, problem));
        if start.job().mutants {
            return refuse(
                "a checkpoint is RLE, which cannot hold mutants; leave it out, and save with -o FILE.txt",
            );
        } else if crate::format::reader::extension(path) != "rle" {
            return refuse(
                "a checkpoint must be .rle, the one format that keeps the rule, edges and generation",
            );
        }
        let every = self.checkpoint_every;
        Ok(Some(Checkpoint {
            output: Output::prepare(path, start.job())?,
            every,
            due: every,
        }))
    }
}

pub struct LongRun {
    pub goal: Goal,
    began: Instant,
    first_generation: u64,
    world: World,
    progress: Progress,
    checkpoint: Option<Checkpoint>,
    /// A run that saves its result goes on without a reader.
    outlives_its_reader: bool,
}

impl LongRun {
    pub fn begin(
        start: &Start,
        goal: Goal,
        checkpoint: Option<Checkpoint>,
        saves: bool,
    ) -> Result<LongRun, Failure> {
        signals::catch(|| {})?;
        Ok(LongRun {
            goal,
            began: Instant::now(),
            first_generation: start.generation,
            world: start.world,
            progress: Progress::new(goal),
            checkpoint,
            outlives_its_reader: saves,
        })
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn must_stop(&self) -> bool {
        signals::stop_is_requested() || (console::pipe_is_closed() && !self.outlives_its_reader)
    }

    /// `board` is called only when a checkpoint is due.
    pub fn reached(&mut self, generation: u64, board: impl FnOnce() -> Grid) {
        let elapsed = self.elapsed();
        self.progress
            .update(generation, generation - self.first_generation, elapsed);
        if let Some(checkpoint) = self
            .checkpoint
            .as_mut()
            .filter(|checkpoint| elapsed >= checkpoint.due)
        {
            // The run is worth more than one checkpoint, and the disk may have room again by the next.
            if let Err(failure) =
                checkpoint
                    .output
                    .save(&Snapshot::of(board(), &self.world, generation))
            {
                console::note(format_args!("{}; the run goes on", failure.text()));
            }
            checkpoint.due = self.began.elapsed().saturating_add(checkpoint.every);
        }
    }

    /// Clears the progress bar, and saves the last checkpoint.
    pub fn end(self, last: &Snapshot) -> Result<(), Failure> {
        drop(self.progress);
        self.checkpoint
            .map_or(Ok(()), |checkpoint| checkpoint.output.save(last))
    }
}
