//! The first board of a command, loaded as its options say.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use super::values::{self, chance};
use super::{BoardOptions, GameOptions, MutantOptions};
use crate::cli::{Failure, console, input, saving};
use crate::engine::{Engine, Job};
use crate::format::checkpoint::{self, JobName};
use crate::format::{Drawing, FormatError, Frame, Note, Pattern, Reader, reader, text};
use crate::life::chance::{Chance, DEFAULT_DENSITY, soup};
use crate::life::{Edges, Grid, Mutation, Size, State, World};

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
    /// The chances that were given, by options or by a checkpoint.
    pub mutants: MutantOptions,
    /// The job that it was saved from, if it is a checkpoint.
    pub saved_job: Option<JobName>,
    /// Whether it is a pattern, between dead edges that we chose the place of.
    pub has_chosen_edges: bool,
}

impl Start {
    /// Board 0, from no file.
    pub fn new(grid: Grid, world: World, source: String) -> Start {
        Start {
            grid,
            world,
            generation: 0,
            count: None,
            soup: None,
            source,
            comments: Vec::new(),
            mutants: MutantOptions::default(),
            saved_job: None,
            has_chosen_edges: false,
        }
    }

    pub fn seed(&self) -> u64 {
        self.world.laws.mutation.seed
    }

    pub fn job(&self) -> Job {
        Job::new(&self.grid, &self.world)
    }
}

/// The number of the board that `generations` more lead to.
pub fn last_generation(first: u64, generations: u64) -> Result<u64, Failure> {
    first.checked_add(generations).ok_or_else(|| {
        Failure::Usage(format!(
            "the board is number {first}, and numbers end at 2^64 - 1; lower -g"
        ))
    })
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
        if (self.game.format.is_some() || self.game.layout.is_some()) && self.file.is_none() {
            let problem =
                "--format and --layout describe the input, so each needs a BOARD file or -";
            return Err(Failure::Usage(problem.to_owned()));
        }
        let seed = self.seed.unwrap_or_else(choose_seed);
        let loader = Loader {
            game: &self.game,
            engine,
        };
        let mut start = if let Some(path) = &self.file {
            loader.file(path)?
        } else if let Some(pattern) = self.pattern {
            loader.pattern(pattern, None)?
        } else if let Some(density) = self.random {
            loader.soup(density, seed)?
        } else {
            loader.fallback(fallback, seed)?
        };
        let saved = start.saved_job.as_ref();
        let saved_chance = |text: &String| values::probability(text).ok();
        start.mutants = MutantOptions {
            mutate: mutants.mutate.or_else(|| saved_chance(&saved?.mutate)),
            spread: mutants.spread.or_else(|| saved_chance(&saved?.spread)),
        };
        start.world.laws.mutation = Mutation {
            mutate: chance(start.mutants.mutate.unwrap_or(0.0)),
            spread: chance(start.mutants.spread.unwrap_or(Mutation::DEFAULT_SPREAD)),
            seed: self.seed.or(saved.map(|job| job.seed)).unwrap_or(seed),
        };
        Ok(start)
    }

    /// Reports the seed, if it was chosen here and decides something.
    pub fn report_seed(&self, start: &Start) {
        let mutates = start.world.laws.mutation.mutate != Chance::NEVER;
        let spreads = || start.grid.cells().contains(&State::Cancer);
        let is_chosen = self.seed.is_none() && start.saved_job.is_none();
        if is_chosen && (start.soup.is_some() || mutates || spreads()) {
            let seed = start.seed();
            console::note(format!(
                "the seed is {seed}; --seed {seed} repeats this run"
            ));
        }
    }
}

impl GameOptions {
    pub fn read(&self, path: &Path) -> Result<Start, Failure> {
        let loader = Loader {
            game: self,
            engine: None,
        };
        loader.file(path)
    }
}

struct Loader<'a> {
    game: &'a GameOptions,
    /// The one that was asked for.
    engine: Option<Engine>,
}

impl Loader<'_> {
    fn file(&self, path: &Path) -> Result<Start, Failure> {
        let name = input::name(path);
        let refuse = |error| refusal(&name, &error);
        let reader = self.reader(None);
        let mut bytes = input::read(path).map_err(refuse)?;
        if let Some(layout) = self.game.layout() {
            let drawing = text::decode(bytes).and_then(|text| layout.read(&text, reader.size));
            return self.paint(reader, &drawing.map_err(refuse)?, &name);
        }
        let drawing = reader.measure(&mut bytes, &reader::extension(path));
        let drawing = drawing.map_err(|error| input::not_a_board(path, &error))?;
        let mut start = self.paint(reader, &drawing, &name)?;
        drop(drawing);
        start.saved_job = checkpoint::job_in(&bytes).map_err(refuse)?;
        Ok(start)
    }

    fn pattern(&self, pattern: &Pattern, size: Option<Size>) -> Result<Start, Failure> {
        let mut start = self.paint(self.reader(size), &pattern.drawing(), pattern.name())?;
        start.has_chosen_edges = self.game.size.is_none() && start.world.edges == Edges::Dead;
        Ok(start)
    }

    fn soup(&self, density: f64, seed: u64) -> Result<Start, Failure> {
        let density = chance(density);
        let grid = soup(self.plain_size()?, density, seed);
        let mut start = self.start(grid, format!("a soup of seed {seed}"));
        start.soup = Some(density);
        Ok(start)
    }

    fn fallback(&self, fallback: Fallback, seed: u64) -> Result<Start, Failure> {
        let built_in = |name| Pattern::find(name).expect("the default patterns exist");
        match fallback {
            Fallback::Glider => self.pattern(built_in("glider"), None),
            Fallback::Small(name, size) => self.pattern(built_in(name), Some(size)),
            Fallback::Soup => self.soup(DEFAULT_DENSITY, seed),
            Fallback::Empty => {
                let grid = Grid::dead(self.plain_size()?);
                Ok(self.start(grid, "a new board".to_owned()))
            }
        }
    }

    fn reader(&self, default_size: Option<Size>) -> Reader {
        Reader {
            size: self.game.size.or(default_size),
            format: self.game.format,
            rule: self.game.rule,
        }
    }

    fn paint(&self, reader: Reader, drawing: &Drawing, name: &str) -> Result<Start, Failure> {
        self.check_size(reader.size_of(drawing))
            .map_err(|failure| Failure::Usage(format!("{name}: {}", failure.text())))?;
        let read = reader
            .paint(drawing)
            .map_err(|error| refusal(name, &error))?;
        let world = World::new(self.game.edges.unwrap_or(read.edges), read.rule);
        for text in drawing
            .notes
            .iter()
            .filter_map(|&note| self.word_note(note, drawing, &world))
        {
            console::note(format!("{name} {text}"));
        }
        let is_pattern = matches!(drawing.frame, Frame::Pattern);
        Ok(Start {
            world,
            generation: read.generation,
            count: read.generations_to_run,
            comments: drawing.comments.clone(),
            has_chosen_edges: is_pattern && reader.size.is_none() && world.edges == Edges::Dead,
            ..self.start(read.grid, name.to_owned())
        })
    }

    /// What to say after the file's name. `None` if the options have settled it.
    fn word_note(&self, note: Note, drawing: &Drawing, world: &World) -> Option<String> {
        let game = self.game;
        Some(match note {
            Note::DeadEdges if game.edges.is_none() => {
                let advice = "if your course wraps, give --edges torus";
                format!("is a coordinate list, and dead edges were assumed; {advice}")
            }
            Note::GreyThreshold => {
                "has shades of grey; those above half the brightest value are live".to_owned()
            }
            Note::SideAndCount => format!(
                "has two numbers above its grid, read as its side ({}) and its generations ({})",
                drawing.extent.width, drawing.count?
            ),
            Note::SizeLine => format!(
                "begins with a line that was read as its size: {} rows and {} columns",
                drawing.extent.height, drawing.extent.width
            ),
            Note::LatePosition => "has #CXRLE below another line, where it is only a comment, as \
                in Golly; move it to the top to use its position and generation"
                .to_owned(),
            Note::FromGolly if drawing.rule == Some(Ok(world.laws.rule)) => {
                saving::b0_warning(world.laws.rule)?
            }
            _ => return None,
        })
    }

    /// Of a board that has no size of its own.
    fn plain_size(&self) -> Result<Size, Failure> {
        let size = self.game.size.unwrap_or(Size::DEFAULT);
        self.check_size(size)?;
        Ok(size)
    }

    fn check_size(&self, size: Size) -> Result<(), Failure> {
        Grid::check_size(size).map_err(|error| Failure::Usage(error.to_string()))?;
        if let Some(engine) = self.engine {
            engine.check(Job {
                size,
                mutants: false,
            })?;
        }
        Ok(())
    }

    fn start(&self, grid: Grid, source: String) -> Start {
        let edges = self.game.edges.unwrap_or_default();
        let world = World::new(edges, self.game.rule.unwrap_or_default());
        Start::new(grid, world, source)
    }
}

fn refusal(name: &str, error: &FormatError) -> Failure {
    Failure::Usage(format!("{name}: {}", input::explain(error)))
}
