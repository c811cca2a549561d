//! Where the first board comes from, and the laws that it lives under.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::values::{self, chance};
use crate::cli::support::files;
use crate::cli::{Failure, console};
use crate::engine::{Engine, Job};
use crate::format::patterns::{self, Pattern};
use crate::format::{self, Assumption, Drawing, Format};
use crate::life::chance::{Chance, soup};
use crate::life::{Edges, Grid, Laws, Mutation, Named, Rule, Size, State, World};

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Board")]
pub struct BoardOptions {
    /// A grid, RLE, .cells, Life 1.05 or 1.06, PBM, PGM or coordinate file; - is standard input
    #[arg(value_name = "BOARD", help_heading = None, conflicts_with_all = ["pattern", "random"])]
    pub file: Option<PathBuf>,
    /// Start from a built-in pattern; `threadlife patterns` lists them
    #[arg(long, value_name = "NAME", value_parser = values::pattern(), ignore_case = true)]
    #[arg(hide_possible_values = true, conflicts_with = "random")]
    pub pattern: Option<&'static Pattern>,
    /// Start from a soup, in which each cell is live with this chance (0 to 1)
    #[arg(long, value_name = "DENSITY", value_parser = values::probability, allow_negative_numbers = true)]
    pub random: Option<f64>,
    /// Decide all randomness [default: one is chosen and reported]
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub game: GameOptions,
}

#[derive(Args, Clone, Default)]
pub struct GameOptions {
    /// The board's size; what is smaller is centred [default: the file's, or 20x20]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<Size>,
    /// What lies beyond the border [default: the file's, or dead]
    #[arg(long, value_parser = values::edges(), ignore_case = true)]
    pub edges: Option<Edges>,
    /// When a cell is born and survives [default: the file's, or B3/S23]
    #[arg(long, value_name = "B/S")]
    pub rule: Option<Rule>,
    /// Read the file as this format, whatever it looks like
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub format: Option<Format>,
}

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Mutants")]
pub struct MutantOptions {
    /// The chance that a cell which is born or survives becomes cancer (C) or a macrophage (M) [default: 0]
    #[arg(long, value_name = "P", value_parser = values::probability, allow_negative_numbers = true)]
    mutate: Option<f64>,
    /// The chance that a cell next to cancer becomes cancer [default: 0.05]
    #[arg(long, value_name = "P", value_parser = values::probability, allow_negative_numbers = true)]
    spread: Option<f64>,
}

/// What a command starts from when it is given no board.
#[derive(Clone, Copy)]
pub enum Fallback {
    Glider,
    Empty,
    Soup,
    /// A pattern, on a board of this size.
    Small(&'static str, Size),
}

pub struct Start {
    pub grid: Grid,
    pub world: World,
    /// The number of this board.
    pub generation: u64,
    /// How many generations the file asks for.
    pub count: Option<u64>,
    /// The density, if this is a soup.
    pub soup: Option<Chance>,
    pub source: String,
    pub comments: Vec<String>,
}

impl Start {
    pub const DEFAULT_DENSITY: f64 = 0.35;

    pub fn seed(&self) -> u64 {
        self.world.laws.mutation.seed
    }

    pub fn job(&self) -> Job {
        Job::new(&self.grid, &self.world)
    }

    /// The number of the board that `generations` more lead to.
    pub fn last_generation(&self, generations: u64) -> Result<u64, Failure> {
        self.generation.checked_add(generations).ok_or_else(|| {
            Failure::Usage(format!(
                "the board is number {}, and numbers end at 2^64 - 1; lower -g",
                self.generation
            ))
        })
    }
}

/// Short enough to type again.
pub fn choose_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

impl BoardOptions {
    /// A size that `engine` cannot take is refused before the board is built.
    pub fn load(
        &self,
        fallback: Fallback,
        mutants: MutantOptions,
        engine: Option<Engine>,
    ) -> Result<Start, Failure> {
        let game = &self.game;
        if game.format.is_some() && self.file.is_none() {
            return Err(Failure::Usage(
                "--format is the input's format, so it needs a BOARD file or -".to_owned(),
            ));
        }
        let seed = self.seed.unwrap_or_else(choose_seed);
        let built_in = |name| patterns::find(name).expect("the default patterns exist");
        let from_pattern =
            |pattern: &Pattern, size| game.place(&pattern.drawing(), size, pattern.name, engine);
        let mut start = match (&self.file, self.pattern, self.random, fallback) {
            (Some(path), ..) => game.read(path, engine)?,
            (_, Some(pattern), ..) => from_pattern(pattern, None)?,
            (.., None, Fallback::Glider) => from_pattern(built_in("glider"), None)?,
            (.., None, Fallback::Small(name, size)) => from_pattern(built_in(name), Some(size))?,
            (.., None, Fallback::Empty) => game.start(
                Grid::dead(game.size_for(Size::DEFAULT, engine)?),
                "a new board",
            ),
            (.., density, _) => {
                let density = chance(density.unwrap_or(Start::DEFAULT_DENSITY));
                let grid = soup(game.size_for(Size::DEFAULT, engine)?, density, seed);
                Start {
                    soup: Some(density),
                    ..game.start(grid, &format!("a soup of seed {seed}"))
                }
            }
        };
        let spread = chance(mutants.spread.unwrap_or(Mutation::DEFAULT_SPREAD));
        start.world.laws.mutation = Mutation {
            mutate: chance(mutants.mutate.unwrap_or(0.0)),
            spread,
            seed,
        };
        Ok(start)
    }

    /// Reports the seed, if it was chosen here and decides something.
    pub fn report_seed(&self, start: &Start) {
        let mutates = start.world.laws.mutation.mutate != Chance::NEVER;
        if self.seed.is_none()
            && (start.soup.is_some() || mutates || start.grid.cells().contains(&State::Cancer))
        {
            console::note(format_args!(
                "the seed is {0}; --seed {0} repeats this run",
                start.seed()
            ));
        }
    }

    /// These options again, with the seed, for a command that repeats a run.
    pub fn words(&self, mutants: MutantOptions, seed: u64) -> Vec<String> {
        let GameOptions {
            size,
            edges,
            rule,
            format,
        } = self.game;
        let options = [
            (
                "--pattern",
                self.pattern.map(|pattern| pattern.name.to_owned()),
            ),
            ("--random", self.random.map(|density| density.to_string())),
            ("--size", size.map(|size| size.to_string())),
            ("--edges", edges.map(|edges| edges.name().to_owned())),
            ("--rule", rule.map(|rule| rule.to_string())),
            (
                "--format",
                format.and_then(|format| Some(format.to_possible_value()?.get_name().to_owned())),
            ),
            ("--mutate", mutants.mutate.map(|chance| chance.to_string())),
            ("--spread", mutants.spread.map(|chance| chance.to_string())),
            ("--seed", Some(seed.to_string())),
        ];
        let path = self.file.iter().map(|path| path.to_string_lossy());
        let path = path.map(|path| shlex::try_quote(&path).map_or(path.to_string(), String::from));
        path.chain(
            options
                .into_iter()
                .filter_map(|(flag, value)| Some(format!("{flag} {}", value?))),
        )
        .collect()
    }
}

impl GameOptions {
    pub fn read(&self, path: &Path, engine: Option<Engine>) -> Result<Start, Failure> {
        let name = files::name(path);
        let refuse = |problem: String| Failure::Usage(format!("{name}: {problem}"));
        let mut bytes = files::read(path).map_err(refuse)?;
        let drawing = format::parse(&mut bytes, self.format, &files::extension(path));
        self.place(
            &drawing.map_err(|error| refuse(error.to_string()))?,
            None,
            &name,
            engine,
        )
    }

    fn place(
        &self,
        drawing: &Drawing,
        size: Option<Size>,
        name: &str,
        engine: Option<Engine>,
    ) -> Result<Start, Failure> {
        let refuse = |problem: &dyn std::fmt::Display| Failure::Usage(format!("{name}: {problem}"));
        let own_rule = if self.rule.is_some() {
            None
        } else {
            drawing.rule.clone()
        };
        let own_rule = own_rule.transpose().map_err(|error| refuse(&error))?;
        let size = self
            .size_for(size.unwrap_or(drawing.size()), engine)
            .map_err(|failure| refuse(&failure.text()))?;
        let mut start = self.start(drawing.paint(size).map_err(|error| refuse(&error))?, name);

        start.world.laws.rule = self.rule.or(own_rule).unwrap_or_default();
        start.world.edges = self.edges.or(drawing.edges).unwrap_or_default();
        match drawing.assumption {
            Some(Assumption::DeadEdges) if self.edges.is_none() => console::note(format_args!(
                "{name} is a coordinate list, and dead edges were assumed; if your course wraps, give --edges torus"
            )),
            Some(Assumption::GreyThreshold) => {
                console::note(format_args!(
                    "{name} has shades of grey; those above half the brightest value are live"
                ));
            }
            _ => {}
        }
        Ok(Start {
            generation: drawing.generation,
            count: drawing.count,
            comments: drawing.comments.clone(),
            ..start
        })
    }

    fn size_for(&self, own: Size, engine: Option<Engine>) -> Result<Size, Failure> {
        let size = self.size.unwrap_or(own);
        Grid::check_size(size).map_err(|error| Failure::Usage(error.to_string()))?;
        engine.map_or(Ok(()), |engine| {
            engine.check(Job {
                size,
                mutants: false,
            })
        })?;
        Ok(size)
    }

    fn start(&self, grid: Grid, source: &str) -> Start {
        let laws = Laws {
            rule: self.rule.unwrap_or_default(),
            ..Laws::default()
        };
        let world = World {
            edges: self.edges.unwrap_or_default(),
            laws,
        };
        Start {
            grid,
            world,
            generation: 0,
            count: None,
            soup: None,
            source: source.to_owned(),
            comments: Vec::new(),
        }
    }
}
