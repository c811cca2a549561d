//! `threadlife bench`: compares the engines' speed on a soup, or on a board from a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::options::{BoardOptions, Fallback, GameOptions, choose_seed, values};
use super::{Exit, Failure, console, progress, saving};
use crate::format::Format;
use crate::host::{files, signals};
use crate::life::chance::{Chance, DEFAULT_DENSITY};
use crate::life::{Edges, Named, Rule, Size};
use crate::runs::bench::{BenchCase, BenchRow, Benchmark, chart, table};
use crate::runs::session::Start;
use crate::simulator::engine::Engine;
use crate::simulator::runtime::limits;

#[derive(Args)]
#[command(after_help = "\
Examples:
  threadlife bench
  threadlife bench start.txt
  threadlife bench --size 20x20,64x64,512x512 -o chart.svg -o table.csv
  threadlife bench --size 512x512 --engine rows --workers 1,2,4,8 -o speed-up.svg")]
pub(super) struct BenchOptions {
    /// A board to time the engines on, in place of a soup; - is standard input
    #[arg(value_name = "BOARD", conflicts_with = "random")]
    file: Option<PathBuf>,
    /// The board sizes [default: the file's, or 20x20]
    #[arg(long, value_name = "WxH,...", value_delimiter = ',', value_parser = values::size)]
    size: Vec<Size>,
    /// The engines to compare with sequential [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    #[arg(value_parser = values::named::<Engine>(), ignore_case = true)]
    engine: Vec<Engine>,
    /// The worker counts for pool, rows and bands; several give the speed-up [default: the cores available]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = values::amount)]
    workers: Vec<usize>,
    /// How many turns each engine gets
    #[arg(long, value_name = "N", default_value = "5", value_parser = values::amount)]
    rounds: usize,
    /// About how long a turn lasts
    #[arg(long, value_name = "TIME", default_value = "250ms", value_parser = values::duration)]
    duration: Duration,
    /// A fixed number of generations for each turn, in place of --duration
    #[arg(short, long, value_name = "N", value_parser = values::positive)]
    #[arg(conflicts_with = "duration")]
    generations: Option<u64>,
    /// Also write the results as .csv, .json or an .svg chart (repeatable)
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// The soup's density
    #[arg(long, value_name = "DENSITY", default_value_t = DEFAULT_DENSITY)]
    #[arg(value_parser = values::chance)]
    random: Chance,
    /// The seed of the soup, or of a file's mutants [default: one is chosen and reported]
    #[arg(long, value_name = "N", value_parser = values::count)]
    seed: Option<u64>,
    /// What lies beyond the border [default: the file's, or dead]
    #[arg(long, value_parser = values::named::<Edges>(), ignore_case = true)]
    edges: Option<Edges>,
    /// When a cell is born and survives [default: the file's, or B3/S23]
    #[arg(long, value_name = "B/S", value_parser = values::rule)]
    rule: Option<Rule>,
    /// Read the file as this format, whatever it looks like
    #[arg(long, value_name = "NAME", value_parser = values::named::<Format>(), ignore_case = true)]
    #[arg(requires = "file")]
    format: Option<Format>,
    /// The text of a course's own file, such as '{rows} {columns}\n{grid:*:.}'
    #[arg(long, value_name = "TEXT", value_parser = values::layout, conflicts_with = "format")]
    #[arg(allow_hyphen_values = true, requires = "file")]
    layout: Option<String>,
}

/// A function that writes the results in a file format. The `&str` is a line that says how the rows
/// were measured.
type Writer = fn(&mut dyn Write, &[BenchRow], &str) -> io::Result<()>;

const WRITERS: [(&str, Writer); 3] = [
    ("csv", table::write_csv),
    ("json", table::write_json),
    ("svg", chart::write_svg),
];

pub(super) fn run(options: &BenchOptions) -> Result<Exit, Failure> {
    let in_use = Vec::from_iter(options.file.as_deref());
    let check = |path: &PathBuf| saving::check_output(path, &WRITERS, &in_use);
    let writers: Vec<Writer> = options.output.iter().map(check).collect::<Result<_, _>>()?;
    let sizes = options.sizes()?;
    let seed = options.seed.unwrap_or_else(choose_seed);
    let mut first = Some(options.load(sizes[0], seed)?);
    let method = first
        .as_ref()
        .map(|it| options.method(it))
        .unwrap_or_default();
    options.note_unused_workers();
    note_debug_build();
    console::print(format_args!("{method}\n\n{}", table::heading()))?;

    // The output files are saved after every size, so a signal can end the program in the middle of a
    // turn.
    signals::catch(signals::exit_at_once).map_err(Failure::Run)?;
    let mut rows = Vec::new();
    let mut printed = Ok(());
    for (done, &size) in (1..).zip(&sizes) {
        if signals::stop_is_requested() {
            return Ok(Exit::Interrupted);
        }
        if console::is_deserted() && writers.is_empty() {
            break;
        }
        let start = match first.take() {
            Some(start) => start,
            None => options.load(size, seed)?,
        };
        let size = start.grid.size();
        let time = || options.benchmark(start).run(&options.cases());
        let new_rows = progress::while_doing(&format!("timing {size}"), time)?;
        let lines: Vec<String> = new_rows.iter().map(table::line).collect();
        rows.extend(new_rows);
        // A pipe or a device can be written only once, so such an output waits for the last size.
        let is_due = |path: &Path| done == sizes.len() || !files::is_stream(path);
        let outputs = options.output.iter().zip(&writers);
        let mut due = outputs.filter(|(path, _)| is_due(path));
        let saved = due.try_for_each(|(path, writer)| {
            saving::save_report(path, |out| writer(out, &rows, &method))
        });
        printed = printed.and(console::print(lines.join("\n")));
        saved?;
    }
    if let Some(speed_ups) = table::speed_ups(&rows) {
        printed = printed.and(console::print(format_args!("\n{speed_ups}")));
    }
    printed.map(|()| Exit::Done)
}

pub(super) fn note_debug_build() {
    if cfg!(debug_assertions) {
        console::note(
            "this is a debug build, so its figures are far too slow; `cargo install --path .` gives \
             the fast binary",
        );
    }
}

impl BenchOptions {
    /// Returns the board sizes to time. `None` stands for the file's own size, or the default size.
    fn sizes(&self) -> Result<Vec<Option<Size>>, Failure> {
        if self.file.is_some() && self.size.len() > 1 {
            let problem = "a BOARD is timed at one size; give one --size, or none";
            return Err(Failure::Usage(problem.to_owned()));
        }
        Ok(match self.size.is_empty() {
            true => vec![None],
            false => self.size.iter().copied().map(Some).collect(),
        })
    }

    fn load(&self, size: Option<Size>, seed: u64) -> Result<Start, Failure> {
        let board = BoardOptions {
            file: self.file.clone(),
            pattern: None,
            random: Some(self.random),
            seed: Some(seed),
            game: GameOptions {
                size,
                edges: self.edges,
                rule: self.rule,
                format: self.format,
                layout: self.layout.clone(),
            },
        };
        board.load(Fallback::Soup, None)
    }

    fn method(&self, start: &Start) -> String {
        let board = match start.soup {
            Some(density) => format!("Soup of density {density} and seed {}", start.seed()),
            None => format!("The board of {}", start.source),
        };
        let game = format!("{} edges, {}", start.world.edges, start.world.laws.rule);
        let (turns, cores) = (self.rounds, limits::cores());
        format!("{board}, {game}; median of {turns} turns; {cores} cores")
    }

    fn note_unused_workers(&self) {
        let has_workers = |case: &BenchCase| case.engine.has_workers();
        if !self.workers.is_empty() && !self.cases().iter().any(has_workers) {
            console::note(
                "--workers is ignored, since only pool, rows and bands have workers; add one of \
                 them to --engine",
            );
        }
    }

    fn benchmark(&self, start: Start) -> Benchmark {
        Benchmark {
            board: start.grid,
            world: start.world,
            rounds: self.rounds,
            duration: self.duration,
            generations: self.generations,
            workers_were_asked_for: !self.workers.is_empty(),
        }
    }

    /// Returns the cases to time: each chosen engine, with each worker count if the engine has
    /// workers.
    fn cases(&self) -> Vec<BenchCase> {
        let mut cases = Vec::new();
        for &engine in Engine::ALL.iter().filter(|&&engine| self.wants(engine)) {
            let case = |workers| BenchCase { engine, workers };
            if !engine.has_workers() {
                cases.push(case(None));
            } else if self.workers.is_empty() {
                cases.push(case(Some(limits::cores())));
            } else {
                cases.extend(self.worker_counts().into_iter().map(Some).map(case));
            }
        }
        cases
    }

    /// Returns the worker counts to time. A list of several counts always includes 1, the baseline for
    /// the speed-up.
    fn worker_counts(&self) -> Vec<usize> {
        let lacks_baseline = self.workers.len() > 1 && !self.workers.contains(&1);
        let baseline = lacks_baseline.then_some(1);
        baseline
            .into_iter()
            .chain(self.workers.iter().copied())
            .collect()
    }

    /// Returns `true` if `engine` should be timed. `sequential` is the baseline, so that engine always
    /// runs.
    fn wants(&self, engine: Engine) -> bool {
        self.engine.is_empty() || self.engine.contains(&engine) || engine == Engine::Sequential
    }
}
