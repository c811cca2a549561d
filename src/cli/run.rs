//! `threadlife run`: simulate, then print or save.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::HumanDuration;

use super::options::{
    BoardOptions, EngineOptions, Fallback, MutantOptions, Start, TraceOptions, Traced, Tracing,
    values,
};
use super::support::files::Replacement;
use super::support::long_run::{CheckpointOptions, Goal, LongRun};
use super::support::output::{Output, print_instead};
use super::support::signals;
use super::{Exit, Failure, console};
use crate::engine::Engine;
use crate::engine::Simulation;
use crate::format::picture::{Animation, check_animation};
use crate::format::{OutputFormat, Snapshot};
use crate::life::{Ending, EndingWatch, Grid};

const DEFAULT_GENERATIONS: u64 = 10;

#[derive(Args)]
#[command(after_help = "\
Examples:
  threadlife run start.txt -g 100 -o end.rle
  threadlife run --pattern r-pentomino --edges torus --until-end
  threadlife run --pattern gosper-gun -g 120 -o gun.gif")]
pub(super) struct Options {
    /// How many generations to run [default: the file's count, or 10]
    #[arg(short, long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    generations: Option<u64>,
    /// Stop at an empty board or the first repeat, within -g or 1e7 generations
    #[arg(long)]
    until_end: bool,
    /// Also print boards 0, N, 2N and so on; for a GIF, those are its frames
    #[arg(long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    every: Option<u64>,
    /// Save the result instead of printing it: .txt, .rle, .cells, .pgm, .pbm, .png, or an animated .gif
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    trace: TraceOptions,
    #[command(flatten)]
    mutants: MutantOptions,
    #[command(flatten)]
    checkpoint: CheckpointOptions,
}

pub(super) fn run(options: &Options) -> Result<Exit, Failure> {
    let start = options
        .board
        .load(Fallback::Glider, options.mutants, options.engine.engine)?;
    let mut setup = options.engine.setup(&start)?;
    let open_ended = options.until_end && options.generations.is_none();
    let generations = match open_ended {
        true => EndingWatch::DEFAULT_CAP,
        false => options
            .generations
            .or(start.count)
            .unwrap_or(DEFAULT_GENERATIONS),
    };
    let last = start.last_generation(generations)?;
    let output = options
        .output
        .as_deref()
        .map(|path| Output::prepare(path, start.job()))
        .transpose()?;
    let mut frames = Frames::prepare(options, output.as_ref(), &start, last)?;
    let checkpoint = options.checkpoint.prepare(&start)?;

    let goal = Goal {
        generations: Some(generations),
        duration: None,
    };
    let mut long_run = LongRun::begin(&start, goal, checkpoint, output.is_some())?;
    let files = [
        options.board.file.as_deref(),
        options.output.as_deref(),
        options.checkpoint.path(),
    ];
    let tracing =
        options
            .trace
            .begin(&Traced::run(&start, setup.engine, last, open_ended, &files))?;
    setup.trace = Some(tracing.filter.clone());
    options.board.report_seed(&start);

    let faster = Some(Engine::fastest(start.job()))
        .filter(|&engine| engine != setup.engine && !options.trace.is_on());
    let watch = options
        .until_end
        .then(|| EndingWatch::new(start.world, Simulation::replay));
    let outcome = Simulation::start(start.grid, start.generation, &setup)
        .map_err(Failure::from)
        .and_then(|mut life| {
            let mut run = Run {
                long_run: &mut long_run,
                frames: &mut frames,
                tracing: &tracing,
                watch,
                faster,
            };
            let ending = run.simulate(&mut life, last)?;
            Ok((life.grid(), life.generation(), ending))
        });
    let is_complete =
        matches!(outcome, Ok((_, generation, ending)) if generation == last || ending.is_some());
    let traced = tracing.finish(is_complete);
    let (grid, generation, ending) = outcome?;

    let snapshot = Snapshot::of(grid, &start.world, generation);
    let checkpointed = long_run.end(&snapshot);
    let interrupted = !is_complete && signals::stop_is_requested();
    match (frames.animation, &output) {
        (Some(animation), Some(output)) => animation
            .and_then(|animation| animation.finish()?.commit())
            .or_else(|cause| print_instead(&snapshot, &output.failure(&cause)))?,
        (_, Some(output)) => output.save_or_print(&snapshot)?,
        (_, None) => console::print_final_board(&snapshot.grid, generation)?,
    }
    match ending {
        Some(ending) => console::log(&ending.to_string()),
        None if interrupted => {
            console::note(format_args!("interrupted after generation {generation}"))
        }
        None if options.until_end && is_complete => {
            console::log(&format!("no ending within {generations} generations"))
        }
        None => {}
    }
    traced.and(checkpointed).map(|()| {
        if interrupted {
            Exit::Interrupted
        } else {
            Exit::Done
        }
    })
}

struct Run<'a> {
    long_run: &'a mut LongRun,
    frames: &'a mut Frames,
    tracing: &'a Tracing,
    watch: Option<EndingWatch>,
    /// An engine to suggest, until that has been done.
    faster: Option<Engine>,
}

impl Run<'_> {
    fn simulate(&mut self, life: &mut Simulation, last: u64) -> Result<Option<Ending>, Failure> {
        let first = life.generation();
        let mut batch = 1;
        loop {
            let generation = life.generation();
            if self
                .frames
                .every
                .is_some_and(|every| generation == first || generation.is_multiple_of(every))
            {
                self.frames.add(&life.grid(), generation)?;
            }
            let ending = self
                .watch
                .as_mut()
                .and_then(|watch| watch.observe(&life.grid(), generation));
            if ending.is_some()
                || generation == last
                || self.long_run.must_stop()
                || self.tracing.has_failed()
            {
                return Ok(ending);
            }

            let until_frame = self
                .frames
                .every
                .map_or(u64::MAX, |every| every - generation % every);
            let (began, asked) = (
                Instant::now(),
                batch.min(until_frame).min(last - generation),
            );
            life.advance(asked)?;
            // Only `bands` gains from long orders. They stay short enough for Ctrl-C to feel prompt.
            if life.engine() == Engine::Bands && self.watch.is_none() {
                batch = if began.elapsed() < Duration::from_millis(25) {
                    batch.max(2 * asked)
                } else {
                    asked.div_ceil(2)
                };
            }
            self.long_run.reached(life.generation(), || life.grid());
            self.suggest_engine(life.generation() - first);
        }
    }

    fn suggest_engine(&mut self, done: u64) {
        let elapsed = self.long_run.elapsed();
        if let Some(engine) = self.faster.take_if(|_| elapsed > Duration::from_secs(1)) {
            let left = self.long_run.goal.time_left(done, elapsed);
            if left > Duration::from_secs(10) {
                let left = HumanDuration(left);
                console::note(format_args!(
                    "up to {left} to go; --engine {engine} gives the same boards faster"
                ));
            }
        }
    }
}

/// The boards on the way, which are printed or become an animation.
struct Frames {
    every: Option<u64>,
    /// After a failed write the run still goes on, so that its result can be printed.
    animation: Option<io::Result<Animation<Replacement>>>,
}

impl Frames {
    fn prepare(
        options: &Options,
        output: Option<&Output>,
        start: &Start,
        last: u64,
    ) -> Result<Frames, Failure> {
        let Some(Output {
            path,
            format: OutputFormat::Gif,
        }) = output
        else {
            return Ok(Frames {
                every: options.every,
                animation: None,
            });
        };
        let refuse = |problem| Failure::refused(path, problem);
        if options.until_end && options.generations.is_none() {
            return Err(refuse(
                "a GIF's length is checked before the run, so --until-end needs -g".to_owned(),
            ));
        }
        let (every, size) = (options.every.unwrap_or(1), start.grid.size());
        check_animation(
            size,
            (last / every - start.generation / every).saturating_add(1),
        )
        .map_err(refuse)?;
        let animation = Replacement::begin(path).and_then(|file| Animation::new(file, size));
        Ok(Frames {
            every: Some(every),
            animation: Some(animation),
        })
    }

    fn add(&mut self, grid: &Grid, generation: u64) -> Result<(), Failure> {
        let Some(animation) = self.animation.take() else {
            return console::print_board(format_args!("Generation {generation}:"), grid);
        };
        self.animation =
            Some(animation.and_then(|mut animation| animation.add(grid).map(|()| animation)));
        Ok(())
    }
}
