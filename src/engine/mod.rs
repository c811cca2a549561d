//! The ways to run a generation. All give the same boards.

mod actors;
mod bands;
mod choice;
mod crew;
mod driver;
mod error;

mod fault;
mod mailbox;
mod pool;
mod sequential;
mod spawn;
mod tap;
#[cfg(test)]
mod tests;
mod thread_limit;

use std::sync::{Arc, LazyLock};

pub use choice::Engine;
pub(crate) use choice::Job;
pub use error::{Error, ErrorKind};
pub(crate) use fault::{Fault, FaultKind};
pub(crate) use tap::{Clock, Envelope, IDS_PER_CELL, PhaseWatch, Tap, TapOptions, TraceFilter};

use crate::life::{Grid, Tally, World};

/// How to run a board.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub engine: Engine,
    pub world: World,
    /// The most worker threads for `pool` and `bands`.
    pub workers: usize,
    pub tap: TapOptions,
}

/// What every engine does.
pub(crate) trait Backend: Send {
    /// Runs `generation` and perhaps more, `most` in all. Returns how many it ran.
    /// After an error, `grid` is still the board from before the call.
    fn advance(&mut self, generation: u64, most: u64) -> Result<u64, Error>;

    /// Runs only the count phase, and returns what each cell received; the next `advance` commits.
    /// `None` on an engine without phases.
    fn count(&mut self) -> Result<Option<Vec<Tally>>, Error> {
        Ok(None)
    }

    fn grid(&self) -> Grid;

    /// `grid` has the size of the board that it replaces.
    fn load(&mut self, grid: Grid, generation: u64) -> Result<(), Error>;

    /// The threads that compute cells.
    fn threads(&self) -> usize;

    /// The protocol messages received so far, on an engine that has them.
    fn messages(&self) -> Option<u64> {
        None
    }
}

impl Setup {
    pub fn new(engine: Engine, world: World) -> Setup {
        Setup {
            engine,
            world,
            workers: available_cores(),
            tap: TapOptions::default(),
        }
    }

    pub fn start(&self, grid: Grid, generation: u64) -> Result<Box<dyn Backend>, Error> {
        self.engine.check(Job::new(&grid, &self.world))?;
        let tap = Arc::new(Tap::new(grid.size(), self.tap.clone()));
        let world = self.world;
        let backend: Box<dyn Backend> = match self.engine {
            Engine::Actors => {
                let post = actors::Actors::spawn(&grid, &world, &tap)?;
                Box::new(driver::Driver::new(grid, generation, post, tap.clone()))
            }
            Engine::Pool => {
                let workers = self.workers_for(&grid, pool::CELLS_WORTH_A_WORKER);
                let post = pool::Pool::spawn(&grid, &world, workers, &tap)?;
                Box::new(driver::Driver::new(grid, generation, post, tap.clone()))
            }
            Engine::Spawn => Box::new(spawn::Spawn::new(grid, world, tap.clone())),
            Engine::Bands => {
                let workers = self.workers_for(&grid, bands::CELLS_WORTH_A_WORKER);
                Box::new(bands::Bands::spawn(&grid, &world, workers, tap.clone())?)
            }
            Engine::Sequential => Box::new(sequential::Sequential::new(grid, world, tap.clone())),
        };
        tap.started(self.engine, backend.threads(), &world);
        Ok(backend)
    }

    /// Fewer than asked for on a small board, except under jitter, whose point is to mix threads.
    fn workers_for(&self, grid: &Grid, cells_worth_a_worker: usize) -> usize {
        let least_share = if self.tap.jitter.is_some() {
            1
        } else {
            cells_worth_a_worker
        };
        self.workers
            .min(grid.size().cells() / least_share)
            .min(thread_limit::thread_limit())
            .max(1)
    }
}

/// Asked once: on Linux the answer comes from several files, and every replay makes a `Setup`.
pub(crate) fn available_cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}
