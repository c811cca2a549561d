//! `threadlife bench`: the engines side by side, on one soup.

mod chart;
mod measure;
mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use self::measure::{Contest, Row};
use super::options::{choose_seed, values};
use super::support::files;
use super::{Exit, Failure, console};
use crate::engine::{Engine, Job};
use crate::life::chance::{DEFAULT_DENSITY, soup};
use crate::life::{Edges, Laws, Named, Rule, Size, World};
use crate::runtime::limits;

#[derive(Args)]
#[command(after_help = "\
Examples:
  threadlife bench
  threadlife bench --size 20x20,64x64,512x512 --workers 1,2 -o chart.svg -o table.csv")]
pub(super) struct Options {
    /// The board sizes
    #[arg(long, value_name = "WxH,...", value_delimiter = ',', default_value = "20x20", value_parser = values::size)]
    size: Vec<Size>,
    /// The engines to set beside sequential [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = values::named::<Engine>(), ignore_case = true)]
    engine: Vec<Engine>,
    /// The worker counts for pool and bands [default: the cores available]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = values::amount)]
    workers: Vec<usize>,
    /// How many turns each engine gets
    #[arg(long, value_name = "N", default_value = "5", value_parser = values::amount)]
    rounds: usize,
    /// About how long a turn lasts
    #[arg(long, value_name = "TIME", default_value = "250ms", value_parser = values::duration)]
    duration: Duration,
    /// A fixed number of generations for each turn, instead
    #[arg(short, long, value_name = "N", value_parser = values::positive, conflicts_with = "duration")]
    generations: Option<u64>,
    /// Also write the results as .csv, .json or an .svg chart (repeatable)
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// The soup's density
    #[arg(long, value_name = "DENSITY", default_value_t = DEFAULT_DENSITY, value_parser = values::probability)]
    random: f64,
    /// The soup's seed [default: one is chosen and reported]
    #[arg(long, value_name = "N", value_parser = values::count)]
    seed: Option<u64>,
    /// What lies beyond the border
    #[arg(long, default_value = "dead", value_parser = values::named::<Edges>(), ignore_case = true)]
    edges: Edges,
    /// When a cell is born and survives
    #[arg(long, value_name = "B/S", value_parser = values::rule, default_value_t = Rule::CONWAY)]
    rule: Rule,
}

/// Takes the rows, and a line that says how they were measured.
type Writer = fn(&mut dyn Write, &[Row], &str) -> io::Result<()>;

const WRITERS: [(&str, Writer); 3] = [
    ("csv", table::write_csv),
    ("json", table::write_json),
    ("svg", chart::write_svg),
];

pub(super) fn run(options: &Options) -> Result<Exit, Failure> {
    let prepare = |path: &Path| {
        files::by_extension(path, &WRITERS)
            .and_then(|writer| files::check_writable(path).map(|()| writer))
    };
    let writers = options
        .output
        .iter()
        .map(|path| prepare(path).map_err(|problem| Failure::refused(path, problem)));
    let writers: Vec<Writer> = writers.collect::<Result<_, _>>()?;

    let seed = options.seed.unwrap_or_else(choose_seed);
    let world = World {
        edges: options.edges,
        laws: Laws {
            rule: options.rule,
            ..Laws::default()
        },
    };
    let density = values::chance(options.random);
    let method = format!(
        "Soup of density {} and seed {seed}, {} edges, {}; median of {} turns; {} cores",
        options.random,
        options.edges.name(),
        options.rule,
        options.rounds,
        limits::cores()
    );
    console::print(format_args!("{method}\n\n{}", table::heading()))?;

    let mut rows = Vec::new();
    for &size in &options.size {
        if console::pipe_is_closed() && writers.is_empty() {
            break;
        }
        let Options {
            rounds,
            duration,
            generations,
            ..
        } = *options;
        let contest = Contest {
            soup: soup(size, density, seed),
            world,
            rounds,
            duration,
            generations,
        };
        for row in contest.hold(
            &options.entrants(),
            Job {
                size,
                mutants: false,
            },
        )? {
            console::print(table::line(&row))?;
            rows.push(row);
        }
    }
    for (path, writer) in options.output.iter().zip(writers) {
        files::replace(path, |out| writer(out, &rows, &method)).map_err(|cause| {
            Failure::Run(format!(
                "{}: {}",
                path.display(),
                files::cannot_write(cause)
            ))
        })?;
    }
    Ok(Exit::Done)
}

impl Options {
    /// Each engine, with each worker count if it has workers. `sequential` is the yardstick, so it always runs.
    fn entrants(&self) -> Vec<(Engine, Option<usize>)> {
        let is_asked = |engine: &Engine| {
            self.engine.is_empty() || self.engine.contains(engine) || *engine == Engine::Sequential
        };
        let counts = if self.workers.is_empty() {
            vec![limits::cores()]
        } else {
            self.workers.clone()
        };
        let with_workers = |engine: Engine| match engine.has_workers() {
            true => counts
                .iter()
                .map(|&workers| (engine, Some(workers)))
                .collect(),
            false => vec![(engine, None)],
        };
        Engine::ALL
            .iter()
            .copied()
            .filter(is_asked)
            .flat_map(with_workers)
            .collect()
    }
}
