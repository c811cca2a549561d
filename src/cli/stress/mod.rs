//! `threadlife stress`: a long run, with every generation checked against the reference.

mod report;
mod soups;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use hdrhistogram::Histogram;

use self::report::{Latency, Report};
use self::soups::Soups;
use super::options::{
    BoardOptions, EngineOptions, Fallback, MutantOptions, Start, TraceOptions, Traced, Tracing,
    values,
};
use super::support::long_run::{CheckpointOptions, Goal, LongRun};
use super::support::output::Output;
use super::support::{signals, usage};
use super::{Exit, Failure, console, plural};
use crate::engine::Setup;
use crate::engine::Simulation;
use crate::format::Snapshot;
use crate::life::{Grid, Named, step};

const DEFAULT_DURATION: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = "\
Without a board it runs soups, and loads a new one into the same threads when one settles.

Examples:
  threadlife stress --jitter --duration 30s
  threadlife stress --engine pool -g 1e6 --json
  threadlife stress start.rle --duration 8h --checkpoint night.rle")]
pub(super) struct Options {
    /// Stop after this many generations
    #[arg(short, long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    generations: Option<u64>,
    /// Stop after this long [default: 10s, unless -g is given]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    duration: Option<Duration>,
    /// Add seeded random yields and delays at sends and receives, to shake out rare orders
    #[arg(long)]
    jitter: bool,
    /// Call it a stall when no thread has answered for this long
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = values::duration)]
    watchdog: Duration,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
    /// Save the last checked board: .txt, .rle, .cells, .pgm, .pbm or .png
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
        .load(Fallback::Soup, options.mutants, options.engine.engine)?;
    let mut setup = options.engine.setup(&start)?;
    let last = options.generations.map_or(Ok(u64::MAX), |generations| {
        start.last_generation(generations)
    })?;
    let duration = options
        .duration
        .or(options.generations.is_none().then_some(DEFAULT_DURATION));
    let output = options
        .output
        .as_deref()
        .map(|path| Output::prepare(path, start.job()))
        .transpose()?;
    let checkpoint = options.checkpoint.prepare(&start)?;

    let goal = Goal {
        generations: Some(last - start.generation),
        duration,
    };
    let mut long_run = LongRun::begin(&start, goal, checkpoint, output.is_some())?;
    let files = [
        options.board.file.as_deref(),
        options.output.as_deref(),
        options.checkpoint.path(),
    ];
    let tracing = options.trace.begin(&Traced::run(
        &start,
        setup.engine,
        last,
        options.generations.is_none(),
        &files,
    ))?;
    setup.trace = Some(tracing.filter.clone());
    setup.trouble.jitter = options.jitter.then_some(start.seed());
    setup.watchdog = Some(crate::runtime::Watchdog {
        patience: options.watchdog,
        is_excused: crate::trace::is_writing,
    });
    options.board.report_seed(&start);

    let mut stress = Stress::new(&start, &setup).inspect_err(|_| drop(tracing.finish(false)))?;
    let outcome = stress.go(&mut long_run, &tracing);
    let is_complete = outcome.is_ok() && goal.is_reached(stress.checked, long_run.elapsed());
    let traced = tracing.finish(is_complete);
    let report = stress.report(long_run.elapsed());

    let snapshot = Snapshot::of(stress.good, &start.world, start.generation + stress.checked);
    let checkpointed = long_run.end(&snapshot);
    let saved = output.map_or(Ok(()), |output| output.save_or_print(&snapshot));
    console::print(if options.json {
        serde_json::json!(report).to_string()
    } else {
        report.to_string()
    })?;
    if let Err(problem) = outcome {
        let repeat = repeat_command(options, &start, &setup, stress.checked + 1);
        let Snapshot {
            grid, generation, ..
        } = snapshot;
        let text = format!(
            "{problem}\nThe last good board ({generation}):\n{grid}\nTo repeat the run:\n  {repeat}"
        );
        return Err(Failure::Run(text));
    }
    let interrupted = !is_complete && signals::stop_is_requested();
    saved.and(traced).and(checkpointed).map(|()| {
        if interrupted {
            Exit::Interrupted
        } else {
            Exit::Done
        }
    })
}

fn repeat_command(options: &Options, start: &Start, setup: &Setup, generations: u64) -> String {
    let mut words = options.board.words(options.mutants, start.seed());
    words.push(format!("--engine {}", setup.engine));
    words.extend(
        setup
            .engine
            .has_workers()
            .then(|| format!("--workers {}", setup.workers)),
    );
    words.extend(options.jitter.then(|| "--jitter".to_owned()));
    format!("threadlife stress {} -g {generations}", words.join(" "))
}

struct Stress {
    life: Simulation,
    /// The reference's board, which the engine has so far agreed with.
    good: Grid,
    checked: u64,
    mismatches: u64,
    /// `None` for a board that the user gave, which is never replaced.
    soups: Option<Soups>,
    latencies: Histogram<u64>,
}

impl Stress {
    fn new(start: &Start, setup: &Setup) -> Result<Stress, Failure> {
        const AN_HOUR_NS: u64 = 3_600_000_000_000;
        Ok(Stress {
            life: Simulation::start(start.grid.clone(), start.generation, setup)?,
            good: start.grid.clone(),
            checked: 0,
            mismatches: 0,
            soups: start.soup.map(|density| Soups::new(density, start.seed())),
            latencies: Histogram::new_with_bounds(1, AN_HOUR_NS, 2).expect("the bounds are valid"),
        })
    }

    fn go(&mut self, long_run: &mut LongRun, tracing: &Tracing) -> Result<(), String> {
        while !(long_run.goal.is_reached(self.checked, long_run.elapsed())
            || long_run.must_stop()
            || tracing.has_failed())
        {
            if let Some(soup) = self
                .soups
                .as_mut()
                .and_then(|soups| soups.replacement_for(&self.good))
            {
                self.life
                    .load(soup.clone())
                    .map_err(|error| error.to_string())?;
                self.good = soup;
            }
            self.check_a_generation()?;
            long_run.reached(self.life.generation(), || self.good.clone());
        }
        Ok(())
    }

    fn check_a_generation(&mut self) -> Result<(), String> {
        let began = Instant::now();
        self.life.advance(1).map_err(|error| error.to_string())?;
        self.latencies
            .saturating_record(began.elapsed().as_nanos() as u64);

        let (board, generation) = (self.life.grid(), self.life.generation());
        let right = step::next_board(&self.good, &self.life.world(), generation);
        if board != right {
            self.mismatches += 1;
            let at = board
                .differences(&right)
                .next()
                .expect("unequal boards differ somewhere");
            return Err(format!(
                "generation {generation} differs from the reference in {}: cell {at} is {}, and should be {}",
                plural(board.differences(&right).count() as u64, "cell"),
                board.at(at).name(),
                right.at(at).name()
            ));
        }
        (self.good, self.checked) = (right, self.checked + 1);
        Ok(())
    }

    fn report(&self, elapsed: Duration) -> Report {
        Report {
            generations: self.checked,
            mismatches: self.mismatches,
            reseeds: self.soups.as_ref().map_or(0, |soups| soups.reseeds),
            seconds: elapsed.as_secs_f64(),
            generations_per_second: self.checked as f64 / elapsed.as_secs_f64(),
            messages: self.life.messages().unwrap_or(0),
            latency_ns: Latency::of(&self.latencies),
            context_switches: usage::context_switches(),
            peak_rss_bytes: usage::peak_rss_bytes(),
            seed: self.life.world().laws.mutation.seed,
            engine: format!(
                "{}, {}, {}",
                self.life.engine(),
                plural(self.life.threads() as u64, "thread"),
                self.good.size()
            ),
        }
    }
}
