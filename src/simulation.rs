//! The public builder and handle.

use std::fmt;

use crate::engine::{Backend, Engine, Job, Setup};
use crate::life::chance::Chance;
use crate::life::{Edges, Grid, Laws, Mutation, Rule, Size, Tally, World};
use crate::runtime::{Error, ErrorKind, limits};

/// A running game. Its threads live until it is dropped, and use no CPU between calls.
///
/// Whichever thread calls [`advance`](Simulation::advance) acts as the coordinator.
pub struct Simulation {
    backend: Box<dyn Backend>,
    engine: Engine,
    world: World,
    size: Size,
    generation: u64,
    /// After a failure the cells are in no known state, so nothing more is sent to them.
    failure: Option<Error>,
}

impl Simulation {
    /// Sets up a game on `grid`. The defaults are dead edges, Conway's rule and no mutation.
    pub fn builder(grid: Grid) -> Builder {
        Builder {
            grid,
            edges: Edges::default(),
            rule: Rule::default(),
            engine: None,
            workers: limits::cores(),
            mutate: 0.0,
            spread: Mutation::DEFAULT_SPREAD,
            seed: 0,
        }
    }

    /// Runs that many more generations.
    ///
    /// # Errors
    /// If a thread panics or cannot be started. [`grid`](Simulation::grid) and
    /// [`generation`](Simulation::generation) then give the last whole board, and every later call to
    /// `advance` or `load` returns the same error.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        let target = self.number_after(generations)?;
        self.attempt(|_| Ok(()))?;
        while self.generation < target {
            let (next, most) = (self.generation + 1, target - self.generation);
            self.generation += self.attempt(|backend| backend.advance(next, most))?;
        }
        Ok(())
    }

    /// The current board. It is built on demand, so keep it out of a hot loop.
    pub fn grid(&self) -> Grid {
        self.backend.grid()
    }

    /// The number of the current board. The start is board 0.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The engine that was asked for, or else the one chosen.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Replaces the board. The same threads go on, and so does the numbering.
    ///
    /// # Errors
    /// If `grid` has another size, or has mutants and the engine has none.
    pub fn load(&mut self, grid: Grid) -> Result<(), Error> {
        self.load_as(grid, self.generation)
    }

    /// Makes `grid` board number `generation`.
    pub(crate) fn load_as(&mut self, grid: Grid, generation: u64) -> Result<(), Error> {
        if grid.size() != self.size {
            let message = format!(
                "a {} board cannot replace a {} one; start a new simulation",
                grid.size(),
                self.size
            );
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        self.engine.check(Job::new(&grid, &self.world))?;
        self.attempt(|backend| backend.load(grid, generation))?;
        self.generation = generation;
        Ok(())
    }

    fn number_after(&self, generations: u64) -> Result<u64, Error> {
        self.generation.checked_add(generations).ok_or_else(|| {
            let message = format!("generations are numbered up to {}; run fewer", u64::MAX);
            Error::new(ErrorKind::Limit, message)
        })
    }

    fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut dyn Backend) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        work(&mut *self.backend).inspect_err(|error| self.failure = Some(error.clone()))
    }
}

/// What only the command line needs.
impl Simulation {
    /// Starts with `grid` as board number `generation`.
    pub(crate) fn start(grid: Grid, generation: u64, setup: &Setup) -> Result<Simulation, Error> {
        let (size, engine, world) = (grid.size(), setup.engine, setup.world);
        Ok(Simulation {
            backend: setup.start(grid, generation)?,
            engine,
            world,
            size,
            generation,
            failure: None,
        })
    }

    /// Board `to`, from board `from`: on the fastest engine, on this thread, and unseen by any trace.
    pub(crate) fn replay(board: &Grid, world: &World, from: u64, to: u64) -> Grid {
        let mut setup = Setup::new(Engine::fastest(Job::new(board, world)), *world);
        setup.workers = 1;
        setup.trace = None;
        Simulation::start(board.clone(), from, &setup)
            .and_then(|mut life| life.advance(to - from).map(|()| life.grid()))
            .expect("an engine that can do the job and starts no thread cannot fail")
    }

    /// Half a step: see [`Backend::count`].
    pub(crate) fn count(&mut self) -> Result<Option<Vec<Tally>>, Error> {
        self.number_after(1)?;
        self.attempt(|backend| backend.count())
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn world(&self) -> World {
        self.world
    }

    pub(crate) fn threads(&self) -> usize {
        self.backend.threads()
    }

    pub(crate) fn messages(&self) -> Option<u64> {
        self.backend.messages()
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Simulation({} on {}, generation {})",
            self.size, self.engine, self.generation
        )
    }
}

/// The settings of a [`Simulation`] that has not started.
#[derive(Clone, Debug)]
#[must_use = "nothing runs until `start` is called"]
pub struct Builder {
    grid: Grid,
    edges: Edges,
    rule: Rule,
    engine: Option<Engine>,
    workers: usize,
    mutate: f64,
    spread: f64,
    seed: u64,
}

impl Builder {
    /// What lies beyond the border.
    pub fn edges(self, edges: Edges) -> Builder {
        Builder { edges, ..self }
    }

    /// When a cell is born, and when it survives.
    pub fn rule(self, rule: Rule) -> Builder {
        Builder { rule, ..self }
    }

    /// The default is [`Engine::Actors`] up to 4,096 cells, and above that the first of `Pool`, `Bands`
    /// and `Sequential` that can do the job.
    pub fn engine(self, engine: Engine) -> Builder {
        Builder {
            engine: Some(engine),
            ..self
        }
    }

    /// The most threads for [`Engine::Pool`] and [`Engine::Bands`]. The default is one for each core.
    pub fn workers(self, workers: usize) -> Builder {
        Builder { workers, ..self }
    }

    /// The chance that a cell which is born or survives becomes a mutant. The default is 0.
    pub fn mutate(self, mutate: f64) -> Builder {
        Builder { mutate, ..self }
    }

    /// The chance that a cell next to cancer becomes cancer. The default is 0.05.
    pub fn spread(self, spread: f64) -> Builder {
        Builder { spread, ..self }
    }

    /// Decides those chances, the same way on every engine and platform. The default is 0.
    pub fn seed(self, seed: u64) -> Builder {
        Builder { seed, ..self }
    }

    /// Spawns the threads. To trace them, install a global `tracing` subscriber first.
    ///
    /// # Errors
    /// If a chance is outside 0 to 1, there are no workers, the engine cannot do the job, or the OS
    /// refuses a thread.
    pub fn start(self) -> Result<Simulation, Error> {
        let invalid = |message: String| Error::new(ErrorKind::InvalidInput, message);
        let chance = |value| {
            Chance::new(value).ok_or_else(|| invalid(format!("a chance is 0 to 1, not {value}")))
        };
        if self.workers == 0 {
            return Err(invalid("there must be at least 1 worker".to_owned()));
        }
        let mutation = Mutation {
            mutate: chance(self.mutate)?,
            spread: chance(self.spread)?,
            seed: self.seed,
        };
        let world = World {
            edges: self.edges,
            laws: Laws {
                rule: self.rule,
                mutation,
            },
        };
        let engine = self
            .engine
            .unwrap_or_else(|| Engine::choose(Job::new(&self.grid, &world)));
        Simulation::start(
            self.grid,
            0,
            &Setup {
                workers: self.workers,
                ..Setup::new(engine, world)
            },
        )
    }
}
