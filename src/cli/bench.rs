//! `threadlife bench`: the engines side by side, on one soup.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::options::{choose_seed, values};
use super::{Exit, Failure, console, progress, saving};
use crate::bench::{BenchCase, BenchRow, Benchmark, chart, table};
use crate::engine::Engine;
use crate::host::{files, signals};
use crate::life::chance::{Chance, DEFAULT_DENSITY, soup};
use crate::life::{Edges, Named, Rule, Size, World};
use crate::runtime::limits;

#[derive(Args)]
#[command(after_help = "\
Examples:
  threadlife bench
  threadlife bench --size 20x20,64x64,512x512 -o chart.svg -o table.csv
  threadlife bench --size 512x512 --engine rows --workers 1,2,4,8 -o speed-up.svg")]
pub(super) struct BenchOptions {
    /// The board sizes
    #[arg(long, value_name = "WxH,...", value_delimiter = ',')]
    #[arg(default_value = "20x20", value_parser = values::size)]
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
    /// The soup's seed [default: one is chosen and reported]
    #[arg(long, value_name = "N", value_parser = values::count)]
    seed: Option<u64>,
    /// What lies beyond the border
    #[arg(long, default_value = "dead", value_parser = values::named::<Edges>())]
    #[arg(ignore_case = true)]
    edges: Edges,
    /// When a cell is born and survives
    #[arg(long, value_name = "B/S", value_parser = values::rule, default_value_t = Rule::CONWAY)]
    rule: Rule,
}

/// Takes the rows, and a line that says how they were measured.
type Writer = fn(&mut dyn Write, &[BenchRow], &str) -> io::Result<()>;

const WRITERS: [(&str, Writer); 3] = [
    ("csv", table::write_csv),
    ("json", table::write_json),
    ("svg", chart::write_svg),
];

pub(super) fn run(options: &BenchOptions) -> Result<Exit, Failure> {
    let writers = options
        .output
        .iter()
        .map(|path| saving::check_output(path, &WRITERS, &[]));
    let writers: Vec<Writer> = writers.collect::<Result<_, _>>()?;
    let seed = options.seed.unwrap_or_else(choose_seed);
    let method = options.method(seed);
    console::print(format_args!("{method}\n\n{}", table::heading()))?;

    // The files are kept up to date, so a signal need not wait for a turn to end.
    signals::catch(signals::exit_at_once).map_err(Failure::Run)?;
    let mut rows = Vec::new();
    let mut printed = Ok(());
    for (done, &size) in (1..).zip(&options.size) {
        if signals::stop_is_requested() {
            return Ok(Exit::Interrupted);
        }
        if console::is_deserted() && writers.is_empty() {
            break;
        }
        let time = || options.benchmark(size, seed).run(&options.cases());
        let new_rows = progress::while_doing(&format!("timing {size}"), time)?;
        let lines: Vec<String> = new_rows.iter().map(table::line).collect();
        rows.extend(new_rows);
        // A pipe or a device can be written only once.
        let is_due = |path: &Path| done == options.size.len() || !files::is_stream(path);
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

impl BenchOptions {
    fn method(&self, seed: u64) -> String {
        let soup = format!("Soup of density {} and seed {seed}", self.random);
        let game = format!("{} edges, {}", self.edges, self.rule);
        let (turns, cores) = (self.rounds, limits::cores());
        format!("{soup}, {game}; median of {turns} turns; {cores} cores")
    }

    fn benchmark(&self, size: Size, seed: u64) -> Benchmark {
        Benchmark {
            soup: soup(size, self.random, seed),
            world: World::new(self.edges, self.rule),
            rounds: self.rounds,
            duration: self.duration,
            generations: self.generations,
            workers_were_asked_for: !self.workers.is_empty(),
        }
    }

    /// Each engine, with each worker count if it has workers.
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

    /// Among several, one worker is the baseline, so it always runs.
    fn worker_counts(&self) -> Vec<usize> {
        let lacks_baseline = self.workers.len() > 1 && !self.workers.contains(&1);
        let baseline = lacks_baseline.then_some(1);
        baseline
            .into_iter()
            .chain(self.workers.iter().copied())
            .collect()
    }

    /// `sequential` is the baseline, so it always runs.
    fn wants(&self, engine: Engine) -> bool {
        self.engine.is_empty() || self.engine.contains(&engine) || engine == Engine::Sequential
    }
}
