//! Loading a command's first board, as the options describe.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use super::{BoardOptions, GameOptions};
use crate::format::checkpoint;
use crate::format::{Drawing, FormatError, Frame, Note, Pattern, Reader, reader, text};
use crate::host::console::{self, Failure, input, saving};
use crate::life::chance::{Chance, DEFAULT_DENSITY, soup};
use crate::life::{Edges, Grid, Size, World};
use crate::runs::session::Start;
use crate::simulator::engine::{Engine, Job};

/// The board that a command starts from if the user gives no board.
#[derive(Clone, Copy)]
pub enum Fallback {
    Glider,
    Empty,
    Soup,
    /// A pattern, on a board of this size.
    Small(&'static str, Size),
}

/// Returns a random seed that is short enough to type again.
pub fn choose_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

impl BoardOptions {
    /// Loads the first board. A size that `engine` cannot run is refused before the board is built.
    pub fn load(&self, fallback: Fallback, engine: Option<Engine>) -> Result<Start, Failure> {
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
        let saved_seed = start.saved_job.as_ref().map(|job| job.seed);
        start.world = start
            .world
            .with_seed(self.seed.or(saved_seed).unwrap_or(seed));
        start.seed_was_given = self.seed.is_some();
        Ok(start)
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
    /// The engine that was asked for, if any.
    engine: Option<Engine>,
}

impl Loader<'_> {
    fn file(&self, path: &Path) -> Result<Start, Failure> {
        let name = input::name(path);
        let refuse = |error| refusal(&name, &error);
        let reader = self.game.reader();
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
        let mut reader = self.game.reader();
        reader.size = reader.size.or(size);
        let mut start = self.paint(reader, &pattern.drawing(), pattern.name())?;
        start.has_chosen_edges = self.game.size.is_none() && start.world.edges == Edges::Dead;
        Ok(start)
    }

    fn soup(&self, density: Chance, seed: u64) -> Result<Start, Failure> {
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

    /// Returns the text of `note`, to print after the file's name. Returns `None` if the note does not
    /// apply with these options.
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

    /// Returns the size for a soup or an empty board: `--size`, or the default size.
    fn plain_size(&self) -> Result<Size, Failure> {
        let size = self.game.size.unwrap_or(Size::DEFAULT);
        self.check_size(size)?;
        Ok(size)
    }

    fn check_size(&self, size: Size) -> Result<(), Failure> {
        Grid::check_size(size).map_err(|error| Failure::Usage(error.to_string()))?;
        if let Some(engine) = self.engine {
            engine.check(Job::plain(size))?;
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
