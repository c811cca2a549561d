//! `threadlife run`: simulate, then print or save.

use std::path::PathBuf;

use clap::Args;

use super::options::{Fallback, GoalOptions, SessionOptions, values};
use super::{Exit, Failure};
use crate::life::EndingFinder;
use crate::runs::session::{Frames, Goal, RunLoop};
use crate::simulator::runtime::Error;

const DEFAULT_GENERATIONS: u64 = 10;

#[derive(Args)]
#[command(after_help = "\
Examples:
  threadlife run start.txt -g 100 -o end.rle
  threadlife run --pattern r-pentomino --edges torus --until-end
  threadlife run --pattern gosper-gun -g 120 -o gun.gif
  threadlife run start.txt --to 1e9 --checkpoint night.rle --resume --stats night.csv")]
pub(super) struct RunOptions {
    /// How many generations to run [default: the file's count, or 10]
    #[arg(short, long, value_name = "N", value_parser = values::count)]
    #[arg(allow_negative_numbers = true)]
    generations: Option<u64>,
    #[command(flatten)]
    goal: GoalOptions,
    /// Stop at an empty board or the first repeat, within -g or 1e7 generations
    #[arg(long)]
    until_end: bool,
    /// Once the board repeats, jump whole periods instead of computing them
    #[arg(long)]
    skip_repeats: bool,
    /// Also print boards 0, N, 2N and so on; for a GIF, those are its frames
    #[arg(long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    every: Option<u64>,
    /// Save the result instead of printing it: .txt, .rle, .cells, .pgm, .pbm, .png, or an animated
    /// .gif
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    session: SessionOptions,
}

pub(super) fn run(options: &RunOptions) -> Result<Exit, Failure> {
    let output = options.output.as_deref();
    let goal_from = |first, count| options.goal(first, count);
    let plan = options.session.plan(Fallback::Glider, output, goal_from)?;
    let frames = Frames::prepare(options.every, &plan)?;
    let is_traced = plan.files.trace.is_on();

    let (session, life) = plan.begin()?;
    let mut run = RunLoop::new(session, life, frames);
    if options.until_end {
        run.watch_for_an_ending();
    } else if options.skip_repeats {
        run.skip_repeats();
    }
    run.may_advise = !is_traced;
    let outcome = Error::catching(|| run.simulate());
    run.finish(outcome)
}

impl RunOptions {
    /// Returns the goal of a run that starts at generation `first`. `count` is the number of
    /// generations that the file asks for.
    fn goal(&self, first: u64, count: Option<u64>) -> Result<Goal, Failure> {
        let mut goal = match self.goal.goal(first, self.generations)? {
            Some(asked) => asked,
            None if self.until_end => Goal {
                is_open_ended: true,
                ..Goal::after(first, EndingFinder::DEFAULT_CAP)?
            },
            None => Goal::after(first, count.unwrap_or(DEFAULT_GENERATIONS))?,
        };
        goal.may_end_early = self.until_end || self.skip_repeats;
        Ok(goal)
    }
}
