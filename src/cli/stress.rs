//! `threadlife stress`: a long run, with every generation checked against the reference.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::options::{Fallback, GoalOptions, SessionOptions, values};
use super::{Exit, Failure, console, saving};
use crate::format::Snapshot;
use crate::host::BoardFile;
use crate::life::World;
use crate::runs::session::{Completion, Goal, Session};
use crate::runs::stress::Checker;
use crate::simulator::runtime::{Error, Watchdog};
use crate::watching::trace;

const DEFAULT_DURATION: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = "\
Without a board it runs soups, and loads a new one into the same threads when one settles.

Examples:
  threadlife stress --jitter --duration 30s
  threadlife stress --engine pool -g 1e6 --json
  threadlife stress start.rle --duration 8h --checkpoint night.rle --resume")]
pub(super) struct StressOptions {
    /// Stop after this many generations [default: as many as fit in 10 seconds]
    #[arg(short, long, value_name = "N", value_parser = values::count)]
    #[arg(allow_negative_numbers = true)]
    generations: Option<u64>,
    #[command(flatten)]
    goal: GoalOptions,
    /// Add seeded random yields and delays to sends and receives, to bring out rare schedules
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
    session: SessionOptions,
}

pub(super) fn run(options: &StressOptions) -> Result<Exit, Failure> {
    let output = options.output.as_deref();
    let goal_from = |first, _| options.goal(first);
    let mut plan = options.session.plan(Fallback::Soup, output, goal_from)?;
    if options.jitter {
        plan.setup.add_jitter(plan.start.seed());
    }
    plan.setup.watchdog = Some(Watchdog {
        patience: options.watchdog,
        is_excused: trace::is_writing,
    });

    let (mut session, life) = plan.begin()?;
    super::bench::note_debug_build();
    let mut checker = Checker::new(life, &session);
    let outcome = Error::catching(|| checker.run(&mut session));
    finish(options, session, checker, outcome)
}

fn finish(
    options: &StressOptions,
    mut session: Session,
    checker: Checker,
    outcome: Result<Completion, Failure>,
) -> Result<Exit, Failure> {
    let last = checker.last_good_board();
    session.stress = checker.progress(session.elapsed());
    let report = checker.report(session.stress);
    let report = if options.json {
        serde_json::json!(report).to_string()
    } else {
        report.to_string()
    };
    let world = session.setup.world;
    let completion = *outcome.as_ref().unwrap_or(&Completion::CutShort);
    let found = outcome.map_err(|failure| options.failure(failure.text(), &session, &checker));
    if found.is_ok() {
        session.tracing.join_threads(checker.life);
    }
    let exit = session.finish(&last, completion, |output| {
        let saved = output.map_or(Ok(()), |file| options.save(file, &last, &world));
        Failure::either(saved, console::print(report))
    });
    Failure::either(found, exit)
}

impl StressOptions {
    fn goal(&self, first: u64) -> Result<Goal, Failure> {
        let by_default = Goal {
            duration: Some(DEFAULT_DURATION),
            ..Goal::endless(first)
        };
        Ok(self
            .goal
            .goal(first, self.generations)?
            .unwrap_or(by_default))
    }

    fn save(&self, file: &BoardFile, board: &Snapshot, world: &World) -> Result<(), Failure> {
        if self.json {
            // With `--json`, standard output must hold only the JSON, so a board that cannot be saved
            // goes to standard error.
            return saving::save(file, board, world)
                .map_err(|problem| saving::log_instead(board, &problem));
        }
        saving::save_or_print(file, board, world)
    }

    fn failure(&self, problem: &str, session: &Session, checker: &Checker) -> Failure {
        let Snapshot {
            grid, generation, ..
        } = &checker.last_good_board();
        let repeated_from = if self.session.files(self.output.as_deref()).replaces_input() {
            // The input file is about to be replaced by the last good board, so the repeat starts from
            // that board.
            *generation
        } else {
            session.goal.first
        };
        let command = self.command(
            session,
            checker.ordered_until.max(generation + 1) - repeated_from,
        );
        Failure::Run(format!(
            "{problem}\nThe last good board ({generation}):\n{grid}\nTo repeat the run:\n  \
             {command}"
        ))
    }

    fn command(&self, session: &Session, generations: u64) -> String {
        let setup = &session.setup;
        let mut words = self.session.board.flags(setup.world.seed());
        words.extend(self.session.mutants.flags());
        words.push(format!("--engine {}", setup.engine));
        if setup.engine.has_workers() {
            words.push(format!("--workers {}", setup.workers));
        }
        if self.jitter {
            words.push("--jitter".to_owned());
        }
        words.push(format!("-g {generations}"));
        self.session.board.command("stress", &words)
    }
}
