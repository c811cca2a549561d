//! `threadlife lab`: break the protocol on purpose, and see why it fails.

use clap::Args;

use super::options::{BoardOptions, Fallback, MutantOptions, Start, TraceOptions, Traced, values};
use super::support::panels::{Panel, side_by_side};
use super::support::signals;
use super::{Exit, Failure, console};

use crate::lab::{Experiment, LABS, Lab, Picture, Report};
use crate::life::chance::soup;
use crate::life::{Grid, Size};

const DEFAULT_BOARD: Fallback = Fallback::Small("beacon", Size::new(4, 4));
const DEFAULT_GENERATIONS: u64 = 2;
const DEFAULT_CAPACITY: usize = 2;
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
    #[arg(short, long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    generations: Option<u64>,
    /// Try this many seeds, counting up from --seed, and say how many failed
    #[arg(long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["verbose", "trace_cell", "trace_generations", "trace_file"])]
    runs: Option<u64>,
    /// The size of each inbox in small-mailbox [default: 2]
    #[arg(long, value_name = "N", value_parser = values::amount, allow_negative_numbers = true)]
    capacity: Option<usize>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    trace: TraceOptions,
}

pub(super) fn run(options: &Options) -> Result<Exit, Failure> {
    let Some(lab) = options.name else {
        let lines = LABS
            .map(|lab| format!("{:<20}{}", lab.name, lab.question))
            .join("\n");
        console::print(format_args!(
            "{lines}\n\nRun one with `threadlife lab NAME`."
        ))?;
        return Ok(Exit::Done);
    };
    if options.capacity.is_some() && lab.name != "small-mailbox" {
        return Err(Failure::Usage(
            "--capacity is for the small-mailbox lab; leave it out".to_owned(),
        ));
    }
    let start = options
        .board
        .load(DEFAULT_BOARD, MutantOptions::default(), None)?;
    let generations = options.generations.unwrap_or(DEFAULT_GENERATIONS);
    check_limits(start.grid.size(), generations, options.runs.unwrap_or(1))?;
    let last = start.last_generation(generations.saturating_add(1))? - 1;

    let body = if let Some(runs) = options.runs {
        many_runs(options, lab, &start, runs)
    } else {
        let other_files = options.board.file.as_deref().into_iter().collect();
        let has_messages = lab.has_messages;
        let traced = Traced {
            start: &start,
            engine: lab.name,
            has_messages,
            last,
            open_ended: false,
            other_files,
        };
        // One run is short, so Ctrl-C lets it finish and close its files.
        signals::catch(|| {})?;
        let tracing = options.trace.begin(&traced)?;
        let tap = Some(tracing.filter.clone());
        let report = (lab.run)(&options.experiment(&start, start.seed(), tap));
        tracing.finish(true)?;
        format!(
            "{}\nTo repeat it\n  {}",
            lay_out(&report, &start.grid),
            options.command(lab, start.seed())
        )
    };
    console::print(format_args!(
        "{}: {}\n\nWhat was changed\n{}\n\n{body}",
        lab.name,
        lab.question,
        paragraph(lab.change)
    ))?;
    Ok(if signals::stop_is_requested() {
        Exit::Interrupted
    } else {
        Exit::Done
    })
}

fn check_limits(size: Size, generations: u64, runs: u64) -> Result<(), Failure> {
    let in_a_run = generations.saturating_mul(size.cells() as u64);
    Err(Failure::Usage(if size.cells() > MOST_CELLS {
        format!("a lab's limit is {MOST_CELLS} cells, and the board is {size}; use a smaller one")
    } else if in_a_run > MOST_IN_A_RUN {
        format!(
            "a lab's limit on a {size} board is {} generations; lower -g",
            MOST_IN_A_RUN / size.cells() as u64
        )
    } else if runs > MOST_IN_ALL_RUNS / in_a_run {
        format!(
            "the limit for this board and -g is {} runs; lower --runs",
            MOST_IN_ALL_RUNS / in_a_run
        )
    } else {
        return Ok(());
    }))
}

impl Options {
    /// Exactly what `--seed` with this number would give, the soup included.
    fn experiment(
        &self,
        start: &Start,
        seed: u64,
        tap: Option<crate::observe::TraceFilter>,
    ) -> Experiment {
        let mut world = start.world;
        world.laws.mutation.seed = seed;
        Experiment {
            board: start.soup.map_or_else(
                || start.grid.clone(),
                |density| soup(start.grid.size(), density, seed),
            ),
            world,
            first: start.generation,
            generations: self.generations.unwrap_or(DEFAULT_GENERATIONS),
            seed,
            capacity: self.capacity.unwrap_or(DEFAULT_CAPACITY),
            tap,
        }
    }

    fn command(&self, lab: &Lab, seed: u64) -> String {
        let mut words = self.board.words(MutantOptions::default(), seed);
        words.extend(
            self.generations
                .map(|generations| format!("-g {generations}")),
        );
        words.extend(
            self.capacity
                .map(|capacity| format!("--capacity {capacity}")),
        );
        format!("threadlife lab {} {}", lab.name, words.join(" "))
    }
}

fn many_runs(options: &Options, lab: &Lab, start: &Start, runs: u64) -> String {
    let silent = None;
    let seeds = (0..runs).map(|run| start.seed().wrapping_add(run));
    let (failed, passed): (Vec<u64>, Vec<u64>) =
        seeds.partition(|&seed| (lab.run)(&options.experiment(start, seed, silent.clone())).failed);
    let mut text = format!(
        "What happened\n  {} of {runs} runs failed, meaning that they {}.\n",
        failed.len(),
        lab.failure
    );
    for (heading, seeds) in [("One that failed", failed), ("One that did not", passed)] {
        text.extend(
            seeds
                .first()
                .map(|&seed| format!("\n{heading}\n  {}\n", options.command(lab, seed))),
        );
    }
    format!(
        "{text}\nTo repeat it\n  {} --runs {runs}",
        options.command(lab, start.seed())
    )
}

fn paragraph(text: &str) -> String {
    let options = textwrap::Options::new(78)
        .initial_indent("  ")
        .subsequent_indent("  ");
    textwrap::fill(
        text,
        options.word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}

fn lay_out(report: &Report, board: &Grid) -> String {
    let mut text = "What happened\n".to_owned();
    text.extend(report.happened.iter().map(|words| paragraph(words) + "\n"));

    let mut steps = report.steps.clone();
    steps.sort();
    if let Some((latest, _)) = steps.last() {
        let width = latest.to_string().len();
        text += "\nThe messages behind it, in simulated µs\n";
        text.extend(
            steps
                .iter()
                .map(|(time, line)| format!("  {time:>width$} {line}\n")),
        );
    }

    let panels = report
        .pictures
        .iter()
        .map(|(title, picture)| match picture {
            Picture::Board(board) => Panel::board(title, board),
            Picture::Marked(board, right) => Panel::marked(title, board, right),
            Picture::Marks(marks) => Panel::new(title, |at| marks[board.size().index(at)]),
        });
    let panels: Vec<Panel> = panels.collect();
    if !panels.is_empty() {
        let has_boards = report
            .pictures
            .iter()
            .any(|(_, picture)| matches!(picture, Picture::Marked(..)));
        let legends = [report.legend, if has_boards { Panel::LEGEND } else { "" }];
        text += &format!(
            "\n{}\n",
            side_by_side(&panels, board, report.focus, |_| false)
        );
        text.extend(
            legends
                .iter()
                .filter(|legend| !legend.is_empty())
                .map(|legend| format!("  {legend}\n")),
        );
    }
    text
}
