//! The options that `run` and `stress` share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::{BoardOptions, EngineOptions, Fallback, MutantOptions, TraceOptions, values};
use crate::host::console::Failure;
use crate::runs::session::{CheckpointRequest, Goal, RunPlan, SessionFiles, StatsRequest};

// Each command adds its own `-g`.
#[derive(Args)]
pub struct GoalOptions {
    /// Run until generation N, from whatever generation the file has
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    #[arg(conflicts_with = "generations")]
    to: Option<u64>,
    /// Stop after this long, such as 30s or 8h
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    duration: Option<Duration>,
}

impl GoalOptions {
    /// Returns the goal that the options set for a job starting at generation `first`, or `None` if no
    /// option sets a goal.
    pub fn goal(&self, first: u64, generations: Option<u64>) -> Result<Option<Goal>, Failure> {
        let mut goal = match (generations, self.to) {
            (Some(generations), _) => Goal::after(first, generations)?,
            (_, Some(last)) if last < first => {
                let problem =
                    format!("the board is number {first} already, which is past --to {last}");
                return Err(Failure::Usage(format!("{problem}; raise it, or give -g")));
            }
            (_, Some(last)) => Goal::after(first, last - first)?,
            _ if self.duration.is_some() => Goal::endless(first),
            _ => return Ok(None),
        };
        goal.duration = self.duration;
        Ok(Some(goal))
    }
}

#[derive(Args)]
pub struct SessionOptions {
    #[command(flatten)]
    pub board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    trace: TraceOptions,
    #[command(flatten)]
    pub mutants: MutantOptions,
    #[command(flatten)]
    long_run: LongRunOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Long runs")]
struct LongRunOptions {
    /// Keep saving the board here, so that a killed run can go on from it
    #[arg(long, value_name = "FILE.rle")]
    checkpoint: Option<PathBuf>,
    /// The time between checkpoints
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = values::duration)]
    #[arg(requires = "checkpoint")]
    checkpoint_every: Duration,
    /// Go on from the checkpoint to the same end, or start afresh if there is none
    #[arg(long, requires = "checkpoint")]
    resume: bool,
    /// Record the population, speed and memory as .csv, or chart them as .svg (repeatable)
    #[arg(long, value_name = "FILE")]
    stats: Vec<PathBuf>,
    /// Record only the first board, and generations N, 2N and so on
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive)]
    #[arg(requires = "stats", allow_negative_numbers = true)]
    stats_every: u64,
}

impl SessionOptions {
    /// Builds the plan of a run. `goal_from` receives the generation of the job's first board, and the
    /// generation count in the board's file, if any.
    pub fn plan(
        &self,
        fallback: Fallback,
        output: Option<&Path>,
        goal_from: impl FnOnce(u64, Option<u64>) -> Result<Goal, Failure>,
    ) -> Result<RunPlan, Failure> {
        let files = self.files(output).lock()?;
        // A resumed job keeps the seed that its checkpoint saved.
        let mut board = self.board.clone();
        board.seed = board.seed.or(files.saved_seed());
        let mut start = board.load(fallback, self.engine.engine)?;
        start.seed_was_given = self.board.seed.is_some();
        self.mutants.apply_to(&mut start);

        let reseeds = matches!(fallback, Fallback::Soup);
        RunPlan::new(files, start, reseeds, goal_from, |start| {
            self.engine.setup(start)
        })
    }

    pub fn files(&self, output: Option<&Path>) -> SessionFiles {
        let long_run = &self.long_run;
        let checkpoint = |path| CheckpointRequest {
            path,
            every: long_run.checkpoint_every,
            resume: long_run.resume,
        };
        SessionFiles {
            input: self.board.file.clone(),
            output: output.map(Path::to_owned),
            checkpoint: long_run.checkpoint.clone().map(checkpoint),
            stats: StatsRequest {
                files: long_run.stats.clone(),
                every: long_run.stats_every,
            },
            trace: self.trace.request(),
        }
    }
}
