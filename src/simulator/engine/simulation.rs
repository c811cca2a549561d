//! The public handle on a running engine.

use std::fmt;

use super::backend::Backend;
#[cfg(feature = "cli")]
use super::backend::OrderLength;
use super::{Board, Engine, Job, Setup};
#[cfg(any(feature = "cli", shuttle))]
use crate::life::Tally;
use crate::life::{Ending, EndingFinder, Found, Grid, Size, World};
use crate::simulator::runtime::{Error, ErrorKind};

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
    /// Runs that many more generations.
    ///
    /// # Errors
    /// If a thread panics or cannot be started. [`grid`](Simulation::grid) and
    /// [`generation`](Simulation::generation) then give the last whole board, and every later call
    /// to `advance` or `load` returns the same error.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        let target = self.number_after(generations)?;
        self.check_for_failure()?;
        while self.generation < target {
            let next = self.generation + 1;
            let most = target - self.generation;
            self.generation += self.attempt(|backend| backend.advance(next, most))?;
        }
        Ok(())
    }

    /// Runs until the board is empty or repeats one since this call, but for at most that many
    /// more generations. It stops on that board. `None` if there was no ending in time.
    ///
    /// # Errors
    /// As [`advance`](Simulation::advance).
    pub fn run_to_ending(&mut self, most_generations: u64) -> Result<Option<Ending>, Error> {
        self.check_for_failure()?;
        let last = self.generation.saturating_add(most_generations);
        let mut watch = EndingFinder::new(self.world, Simulation::replay_to_the_end);
        let found = loop {
            match watch.observe(&self.board(), self.generation) {
                None if self.generation < last => self.advance(1)?,
                None => break watch.conclude(&self.board(), last, |_| true),
                found => break found,
            }
        };
        found.map(|found| self.stop_at(found)).transpose()
    }

    /// Goes back to the board on which the game ended, if the ending was noticed some generations
    /// late.
    pub(crate) fn stop_at(&mut self, found: Found) -> Result<Ending, Error> {
        if found.last.generation != self.generation {
            self.load_as(found.last.board, found.last.generation)?;
        }
        Ok(found.ending)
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

    /// Replaces the board with `grid`, and numbers it `generation`.
    pub(crate) fn load_as(&mut self, grid: Grid, generation: u64) -> Result<(), Error> {
        if grid.size() != self.size {
            let (new, old) = (grid.size(), self.size);
            let message =
                format!("a {new} board cannot replace a {old} one; start a new simulation");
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

    fn check_for_failure(&self) -> Result<(), Error> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut dyn Backend) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.check_for_failure()?;
        let outcome = Error::catching(|| work(&mut *self.backend));
        outcome.inspect_err(|error| self.failure = Some(error.clone()))
    }
}

/// Methods that only the command line needs.
impl Simulation {
    /// Starts with `grid` as board number `generation`.
    pub(crate) fn start(grid: Grid, generation: u64, setup: &Setup) -> Result<Simulation, Error> {
        if !setup.may_fall_back || setup.engine != Engine::Actors {
            return Simulation::start_as_set_up(grid, generation, setup);
        }
        match Simulation::start_as_set_up(grid.clone(), generation, setup) {
            Err(error) if error.kind() == ErrorKind::Spawn => {
                let mut setup = setup.clone();
                setup.engine = Engine::Pool;
                Simulation::start_as_set_up(grid, generation, &setup)
            }
            started => started,
        }
    }

    fn start_as_set_up(grid: Grid, generation: u64, setup: &Setup) -> Result<Simulation, Error> {
        Ok(Simulation {
            size: grid.size(),
            backend: setup.start(grid, generation)?,
            engine: setup.engine,
            world: setup.world,
            generation,
            failure: None,
        })
    }

    /// Runs one order of at most that many generations, and returns each board.
    #[cfg(feature = "cli")]
    pub(crate) fn advance_showing_each(&mut self, most: u64) -> Result<Vec<Grid>, Error> {
        let next = self.number_after(1)?;
        let boards = self.attempt(|backend| backend.advance_showing_each(next, most))?;
        self.generation += boards.len() as u64;
        Ok(boards)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn order_length(&self) -> OrderLength {
        self.backend.order_length()
    }

    pub(crate) fn board(&self) -> Board {
        self.backend.board()
    }

    /// Half a step: see [`Backend::count`].
    #[cfg(any(feature = "cli", shuttle))]
    pub(crate) fn count(&mut self) -> Result<Option<Vec<Tally>>, Error> {
        self.number_after(1)?;
        self.attempt(|backend| backend.count())
    }

    #[cfg(feature = "cli")]
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn world(&self) -> World {
        self.world
    }

    #[cfg(any(feature = "cli", shuttle))]
    pub(crate) fn threads(&self) -> usize {
        self.backend.threads()
    }

    /// Returns `None` if the engine starts no threads, or new ones for each generation.
    #[cfg(feature = "cli")]
    pub(crate) fn long_lived_threads(&self) -> Option<usize> {
        self.backend.keeps_threads().then(|| self.threads())
    }

    #[cfg(feature = "cli")]
    pub(crate) fn messages(&self) -> Option<u64> {
        self.backend.messages()
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, engine, generation) = (self.size, self.engine, self.generation);
        write!(f, "Simulation({size} on {engine}, generation {generation})")
    }
}
