//! `threadlife run`: simulate, then print or save.

mod frames;
mod pace;

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::HumanDuration;

use self::frames::Frames;
use self::pace::Pace;
use super::options::{Completion, Fallback, Start, values};
use super::session::{Goal, Session, SessionOptions};
use super::{Exit, Failure, console};
use crate::engine::{Engine, Simulation};
use crate::life::{Ending, EndingWatch};
use crate::runtime::Error;

const DEFAULT_GENERATIONS: u64 = 10;

#[derive(Args)]
#[command(after_help = "\
Examples:
  threadlife run start.txt -g 100 -o end.rle
  threadlife run --pattern r-pentomino --edges torus --until-end
  threadlife run --pattern gosper-gun -g 120 -o gun.gif")]
pub(super) struct Options {
    /// How many generations to run [default: the file's count, or 10]
    #[arg(short, long, value_name = "N", value_parser = values::count)]
    #[arg(allow_negative_numbers = true)]
    generations: Option<u64>,
    /// Stop at an empty board or the first repeat, within -g or 1e7 generations
    #[arg(long)]
    until_end: bool,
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

pub(super) fn run(options: &Options) -> Result<Exit, Failure> {
    let start = options.session.load(Fallback::Glider)?;
    let goal = options.goal(&start)?;
    let plan = options
        .session
        .plan(start, goal, options.output.as_deref())?;
    let frames = Frames::prepare(options.every, &plan)?;

    let (session, life) = plan.begin()?;
    let mut run = Run::new(options, session, life, frames);
    let outcome = Error::catching(|| run.simulate());
    run.finish(outcome)
}

impl Options {
    fn goal(&self, start: &Start) -> Result<Goal, Failure> {
        let generations = match self.generations {
            Some(asked) => asked,
            None if self.until_end => EndingWatch::DEFAULT_CAP,
            None => start.count.unwrap_or(DEFAULT_GENERATIONS),
        };
        Ok(Goal {
            first: start.generation,
            last: start.last_generation(generations)?,
            is_open_ended: self.until_end && self.generations.is_none(),
            duration: None,
        })
    }
}

struct Run {
    session: Session,
    life: Simulation,
    frames: Frames,
    watch: Option<EndingWatch>,
    /// An engine to suggest, until that has been done.
    faster: Option<Engine>,
}

impl Run {
    fn new(options: &Options, session: Session, life: Simulation, frames: Frames) -> Run {
        let fastest = Engine::fastest(session.start.job());
        let is_worth_saying = fastest != life.engine() && !options.session.trace.is_on();
        let watch = || EndingWatch::new(life.world(), Simulation::replay);
        Run {
            session,
            frames,
            watch: options.until_end.then(watch),
            faster: is_worth_saying.then_some(fastest),
            life,
        }
    }

    fn simulate(&mut self) -> Result<Option<Ending>, Failure> {
        let mut pace = Pace::new();
        loop {
            let generation = self.life.generation();
            if self.frames.is_due(generation) {
                self.frames.add(&self.life.grid(), generation)?;
            }
            if let Some(watch) = &mut self.watch
                && let Some(found) = watch.observe(&self.life.grid(), generation)
            {
                return Ok(Some(self.life.stop_at(found)?));
            }
            if generation == self.session.goal.last {
                return self.conclude();
            }
            if self.session.has_reached_goal(generation) || self.session.must_stop() {
                return Ok(None);
            }
            let most = self.generations_unseen();
            pace.advance(&mut self.life, most)?;
            self.session
                .reached(self.life.generation(), || self.life.snapshot());
            self.suggest_engine();
        }
    }

    /// An ending may have come, and not been noticed yet.
    fn conclude(&mut self) -> Result<Option<Ending>, Failure> {
        let Some(watch) = &mut self.watch else {
            return Ok(None);
        };
        let found = watch.conclude(self.life.grid(), self.life.generation());
        Ok(found.map(|found| self.life.stop_at(found)).transpose()?)
    }

    /// How far it can run before a board is needed.
    fn generations_unseen(&self) -> u64 {
        if self.watch.is_some() {
            return 1;
        }
        let generation = self.life.generation();
        let until_goal = self.session.goal.last - generation;
        until_goal.min(self.frames.until_next(generation))
    }

    fn suggest_engine(&mut self) {
        let elapsed = self.session.elapsed();
        let Some(engine) = self.faster.take_if(|_| elapsed > Duration::from_secs(1)) else {
            return;
        };
        let left = self.session.goal.time_left(self.life.generation(), elapsed);
        if left > Duration::from_secs(10) {
            let left = HumanDuration(left);
            console::note(format!(
                "up to {left} to go; --engine {engine} gives the same boards faster"
            ));
        }
    }

    /// However the run ended, its last whole board is saved or printed.
    fn finish(self, outcome: Result<Option<Ending>, Failure>) -> Result<Exit, Failure> {
        let ending = outcome.as_ref().ok().copied().flatten();
        let last = self.life.snapshot();
        let generations = last.generation - self.session.goal.first;
        let has_reached_goal = outcome.is_ok() && self.session.has_reached_goal(last.generation);
        let completion = if ending.is_some() || has_reached_goal {
            Completion::Complete
        } else {
            Completion::CutShort
        };
        let exit = self
            .session
            .finish(&last, completion, |output| match output {
                Some(file) => self.frames.save(&file, &last),
                None => console::print_final_board(&last),
            });
        let exit = Failure::either(outcome, exit)?;
        if let Some(ending) = ending {
            console::log(&ending.to_string());
        } else if exit == Exit::Interrupted {
            console::note(format!("interrupted after generation {}", last.generation));
        } else if self.watch.is_some() && completion == Completion::Complete {
            console::log(&format!("no ending within {generations} generations"));
        }
        Ok(exit)
    }
}
