//! `threadlife lab`: break the protocol on purpose, and see why it fails.

use std::collections::BTreeMap;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::options::last_generation;
use super::options::{
    BoardOptions, Completion, Fallback, MutantOptions, Start, TraceOptions, Traced, values,
};
use super::{Exit, Failure, console};
use crate::host::signals;
use crate::lab::{Experiment, LABS, Lab, LabOption, paragraph};
use crate::life::Size;
use crate::life::chance::soup;

const DEFAULT_BOARD: Fallback = Fallback::Small("beacon", Size::new(4, 4));
const DEFAULT_GENERATIONS: u64 = 2;

const MOST_CELLS: usize = 1024;
/// Cells times generations, since a run keeps its whole history.
const MOST_IN_A_RUN: u64 = 100_000;
/// Cells times generations times runs.
const MOST_IN_ALL_RUNS: u64 = 4_000_000;

#[derive(Args)]
#[command(after_help = "\
Without a board, a lab takes a beacon on 4x4.

Examples:
  threadlife lab
  threadlife lab no-count-barrier --seed 3 --trace-file race.html
  threadlife lab small-mailbox --capacity 4 --runs 100")]
pub(super) struct Options {
    /// The lab to run; leave it out to list them
    #[arg(value_parser = values::one_of(LABS, |lab| lab.name), ignore_case = true)]
    name: Option<&'static Lab>,
    /// How many generations to run [default: 2]
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = values::positive, allow_negative_numbers = true)]
    generations: Option<u64>,
    /// Try this many seeds, counting up from --seed, and say how many failed
    #[arg(long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["verbose", "trace_cell", "trace_generations", "trace_file"])]
    runs: Option<u64>,
    #[command(flatten)]
    own: OwnOptions,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    trace: TraceOptions,
}

/// The options that the labs declare for themselves: those that were given, by name.
struct OwnOptions(BTreeMap<&'static str, usize>);

fn declared_options() -> impl Iterator<Item = (&'static Lab, &'static LabOption)> {
    LABS.into_iter()
        .flat_map(|lab| lab.options.iter().map(move |option| (lab, option)))
}

impl Args for OwnOptions {
    fn augment_args(command: Command) -> Command {
        command.args(declared_options().map(|(_, option)| {
            Arg::new(option.name)
                .long(option.name)
                .value_name("N")
                .help(format!("{} [default: {}]", option.help, option.default))
                .value_parser(values::amount)
                .allow_negative_numbers(true)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        OwnOptions::augment_args(command)
    }
}

impl FromArgMatches for OwnOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<OwnOptions, clap::Error> {
        let names = declared_options().map(|(_, option)| option.name);
        let given = names.filter_map(|name| Some((name, *matches.get_one(name)?)));
        Ok(OwnOptions(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = OwnOptions::from_arg_matches(matches)?;
        Ok(())
    }
}

impl OwnOptions {
    fn check_are_for(&self, lab: &Lab) -> Result<(), Failure> {
        for (owner, option) in declared_options() {
            if self.0.contains_key(option.name) && !lab.options.contains(option) {
                let problem = format!("--{} is for the {} lab", option.name, owner.name);
                return Err(Failure::Usage(format!("{problem}; leave it out")));
            }
        }
        Ok(())
    }
}

pub(super) fn run(options: &Options) -> Result<Exit, Failure> {
    let Some(lab) = options.name else {
        return list();
    };
    options.own.check_are_for(lab)?;
    let start = options
        .board
        .load(DEFAULT_BOARD, MutantOptions::default(), None)?;
    let generations = options.generations.unwrap_or(DEFAULT_GENERATIONS);
    check_limits(start.grid.size(), generations, options.runs.unwrap_or(1))
        .map_err(Failure::Usage)?;
    // A lab looks one generation ahead, so that number must exist too.
    last_generation(start.generation, generations + 1)?;

    let findings = match options.runs {
        Some(runs) => many_runs(options, lab, &start, runs),
        None => one_run(options, lab, &start)?,
    };
    let change = paragraph(lab.change);
    console::print(format_args!(
        "{}: {}\n\nWhat was changed\n{change}\n\n{findings}",
        lab.name, lab.question
    ))?;
    Ok(if signals::stop_is_requested() {
        Exit::Interrupted
    } else {
        Exit::Done
    })
}

fn list() -> Result<Exit, Failure> {
    for lab in LABS {
        console::print(format_args!("{:<20}{}", lab.name, lab.question))?;
    }
    console::print("\nRun one with `threadlife lab NAME`.")?;
    Ok(Exit::Done)
}

fn check_limits(size: Size, generations: u64, runs: u64) -> Result<(), String> {
    if size.cells() > MOST_CELLS {
        return Err(format!(
            "a lab's limit is {MOST_CELLS} cells, and the board is {size}; use a smaller one"
        ));
    }
    let most = MOST_IN_A_RUN / size.cells() as u64;
    if generations > most {
        return Err(format!(
            "a lab's limit on a {size} board is {most} generations; lower -g"
        ));
    }
    let most = MOST_IN_ALL_RUNS / (generations * size.cells() as u64);
    if runs > most {
        return Err(format!(
            "the limit for this board and -g is {most} runs; lower --runs"
        ));
    }
    Ok(())
}

fn one_run(options: &Options, lab: &Lab, start: &Start) -> Result<String, Failure> {
    let mut experiment = options.experiment(start, start.seed());
    // One run is short, so Ctrl-C lets it finish and close its files.
    signals::catch(|| {}).map_err(Failure::Run)?;
    let checked = options.trace.check(&Traced {
        start,
        engine: lab.name,
        has_messages: lab.has_messages,
        last: experiment.first + experiment.generations,
        open_ended: false,
        other_files: options.board.file.as_deref().into_iter().collect(),
    })?;
    let mut tracing = options.trace.open(checked)?;
    tracing.begin(lab.name);
    experiment.trace = Some(tracing.filter().clone());
    let report = (lab.run)(&experiment);
    tracing.finish(Completion::Complete)?;
    let command = options.command(lab, start.seed(), None);
    Ok(format!(
        "{}\nTo repeat it\n  {command}",
        report.lay_out(start.grid.size())
    ))
}

fn many_runs(options: &Options, lab: &Lab, start: &Start, runs: u64) -> String {
    let seeds = (0..runs).map(|run| start.seed().wrapping_add(run));
    let fails = |&seed: &u64| (lab.run)(&options.experiment(start, seed)).failed;
    let (failed, passed): (Vec<u64>, Vec<u64>) = seeds.partition(fails);
    let mut text = format!(
        "What happened\n  {} of {runs} runs failed, meaning that they {}.\n",
        failed.len(),
        lab.failure
    );
    if let Some(&seed) = failed.first() {
        text += &format!(
            "\nOne that failed\n  {}\n",
            options.command(lab, seed, None)
        );
    }
    if let Some(&seed) = passed.first() {
        text += &format!(
            "\nOne that did not\n  {}\n",
            options.command(lab, seed, None)
        );
    }
    let command = options.command(lab, start.seed(), Some(runs));
    format!("{text}\nTo repeat it\n  {command}")
}

impl Options {
    /// Exactly what `--seed` with this number would give, the soup included. It is not traced.
    fn experiment(&self, start: &Start, seed: u64) -> Experiment {
        let mut world = start.world;
        world.laws.mutation.seed = seed;
        let board = match start.soup {
            Some(density) => soup(start.grid.size(), density, seed),
            None => start.grid.clone(),
        };
        Experiment {
            board,
            world,
            first: start.generation,
            generations: self.generations.unwrap_or(DEFAULT_GENERATIONS),
            seed,
            options: self.own.0.clone(),
            trace: None,
        }
    }

    fn command(&self, lab: &Lab, seed: u64, runs: Option<u64>) -> String {
        let mut words = self.board.flags(MutantOptions::default(), seed);
        if let Some(generations) = self.generations {
            words.push(format!("-g {generations}"));
        }
        for (name, value) in &self.own.0 {
            words.push(format!("--{name} {value}"));
        }
        words.extend(runs.map(|runs| format!("--runs {runs}")));
        self.board.command(&format!("lab {}", lab.name), &words)
    }
}
