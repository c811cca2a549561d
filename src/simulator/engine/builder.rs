//! The public settings of a simulation.

use std::time::Duration;

use super::{Engine, Job, Setup, Simulation};
use crate::format::Snapshot;
use crate::life::chance::Chance;
use crate::life::{Edges, Grid, Mutation, Rule, World};
use crate::simulator::runtime::{Error, ErrorKind, Watchdog};

impl Simulation {
    /// Sets up a game on `grid`. The defaults are dead edges, Conway's rule and no mutation.
    pub fn builder(grid: Grid) -> Builder {
        Simulation::resume(Snapshot::new(grid))
    }

    /// Sets up a game that goes on from `snapshot`, with its rule, edges and generation.
    pub fn resume(snapshot: Snapshot) -> Builder {
        Builder {
            start: snapshot,
            engine: None,
            workers: None,
            mutate: 0.0,
            spread: Mutation::DEFAULT_SPREAD.probability(),
            seed: 0,
            watchdog: None,
        }
    }

    /// The current board, with its rule, edges and generation.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.grid(), &self.world(), self.generation())
    }
}

/// The settings of a [`Simulation`] that has not started.
#[derive(Clone, Debug)]
#[must_use = "nothing runs until `start` is called"]
pub struct Builder {
    start: Snapshot,
    engine: Option<Engine>,
    workers: Option<usize>,
    mutate: f64,
    spread: f64,
    seed: u64,
    watchdog: Option<Duration>,
}

impl Builder {
    /// Sets what lies beyond the border of the board.
    pub fn edges(mut self, edges: Edges) -> Builder {
        self.start.edges = edges;
        self
    }

    /// Sets the rule, which says when a cell is born and when it survives.
    pub fn rule(mut self, rule: Rule) -> Builder {
        self.start.rule = rule;
        self
    }

    /// The default is [`Engine::Actors`] up to 4,096 cells, and above that the first of `Pool`,
    /// `Bands` and `Sequential` that can do the job. It is also `Pool` where the OS has too few
    /// threads to give.
    pub fn engine(mut self, engine: Engine) -> Builder {
        self.engine = Some(engine);
        self
    }

    /// The most threads for [`Engine::Pool`], [`Engine::Rows`] and [`Engine::Bands`]. The default
    /// is one for each core.
    pub fn workers(mut self, workers: usize) -> Builder {
        self.workers = Some(workers);
        self
    }

    /// The chance that a cell which is born or survives becomes a mutant. The default is 0.
    pub fn mutate(self, mutate: f64) -> Builder {
        Builder { mutate, ..self }
    }

    /// The chance that a cell next to cancer becomes cancer. The default is 0.05.
    pub fn spread(self, spread: f64) -> Builder {
        Builder { spread, ..self }
    }

    /// Sets the seed that decides `mutate` and `spread`, in the same way on every engine and platform.
    /// The default is 0.
    pub fn seed(self, seed: u64) -> Builder {
        Builder { seed, ..self }
    }

    /// Gives up with [`ErrorKind::Stall`] when no thread has done anything for this long, as when
    /// one is stuck in a `tracing` subscriber. The threads are then not joined. It looks every
    /// 50 ms. The default is to wait for ever.
    pub fn watchdog(mut self, patience: Duration) -> Builder {
        self.watchdog = Some(patience);
        self
    }

    /// Spawns the threads. To trace them, install a global `tracing` subscriber first.
    ///
    /// # Errors
    /// If a chance is outside 0 to 1, there are no workers, the watchdog's time is zero, the
    /// engine cannot do the job, or the OS refuses a thread.
    pub fn start(self) -> Result<Simulation, Error> {
        if self.workers == Some(0) {
            return Err(invalid("there must be at least 1 worker"));
        }
        if self.watchdog == Some(Duration::ZERO) {
            return Err(invalid("the watchdog's time must be above 0"));
        }
        let mut world = World::new(self.start.edges, self.start.rule);
        world.laws.mutation = Mutation {
            mutate: chance(self.mutate)?,
            spread: chance(self.spread)?,
            seed: self.seed,
        };
        let job = Job::new(&self.start.grid, &world);
        let mut setup = Setup::for_job(job, world, self.engine);
        setup.workers = self.workers.unwrap_or(setup.workers);
        setup.watchdog = self.watchdog.map(|patience| Watchdog {
            patience,
            is_excused: || false,
        });
        Simulation::start(self.start.grid, self.start.generation, &setup)
    }
}

fn chance(value: f64) -> Result<Chance, Error> {
    Chance::new(value).ok_or_else(|| invalid(&format!("a chance is 0 to 1, not {value}")))
}

fn invalid(message: &str) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}
