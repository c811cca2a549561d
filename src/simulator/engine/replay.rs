//! Computing a later board on the side: on the fastest engine, on this thread, and unseen by any
//! trace.

use super::{Board, Engine, Job, Setup, Simulation};
use crate::life::cycle::CycleFinder;
use crate::life::{BoardView, Grid, World};
use crate::simulator::runtime::Error;

/// A replay with fewer cells times generations than this is so quick that it neither looks for repeats
/// nor can be stopped.
const SHORT: u64 = 1 << 24;

impl Simulation {
    /// Computes board number `to`, given that `board` is number `from`.
    #[cfg(feature = "cli")]
    pub(crate) fn replay(board: &Grid, world: &World, from: u64, to: u64) -> Grid {
        Simulation::replay_to_the_end(board, world, from, to).expect("nothing stops it")
    }

    /// A `Replay` function that always runs to its end.
    pub(crate) fn replay_to_the_end(
        board: &Grid,
        world: &World,
        from: u64,
        to: u64,
    ) -> Option<Grid> {
        Simulation::replay_while(board, world, from, to, |_| true)
    }

    /// Calls `goes_on` now and then with the generation. Returns `None` if `goes_on` returns `false`.
    pub(crate) fn replay_while(
        board: &Grid,
        world: &World,
        from: u64,
        to: u64,
        mut goes_on: impl FnMut(u64) -> bool,
    ) -> Option<Grid> {
        const CANNOT_FAIL: &str = "an engine that can do the job and starts no thread cannot fail";
        let mut life = Simulation::on_the_side(board, world, from);
        let short = (SHORT / board.size().cells() as u64).max(1);
        let mut skipper = Skipper::new();
        while to - life.generation() > short {
            goes_on(life.generation()).then_some(())?;
            let left = to - life.generation();
            skipper.observe(&life);
            if !skipper.jump(&mut life, left).expect(CANNOT_FAIL) {
                let stride = if skipper.period.is_some() { short } else { 1 };
                life.advance(stride).expect(CANNOT_FAIL);
            }
        }
        life.advance(to - life.generation()).expect(CANNOT_FAIL);
        Some(life.grid())
    }

    pub(crate) fn on_the_side(board: &Grid, world: &World, generation: u64) -> Simulation {
        let mut setup = Setup::new(Engine::fastest(Job::new(board, world)), *world);
        setup.workers = 1;
        setup.trace = None;
        Simulation::start(board.clone(), generation, &setup).expect("it starts no thread")
    }
}

/// Once the board repeats, whole periods are jumped and not computed.
pub(crate) struct Skipper {
    finder: CycleFinder<Board>,
    pub period: Option<u64>,
    pub skipped: u64,
}

impl Skipper {
    pub fn new() -> Skipper {
        Skipper {
            finder: CycleFinder::new(),
            period: None,
            skipped: 0,
        }
    }

    /// Call this for every board, until there is a period.
    pub fn observe(&mut self, life: &Simulation) {
        if self.period.is_some() {
            return;
        }
        let board = life.board();
        if board.is_left_to_chance(&life.world()) {
            self.finder = CycleFinder::new();
        } else {
            self.period = self.finder.observe(&board);
        }
    }

    /// Jumps as many whole periods as fit in `most` generations. Returns whether any did.
    pub fn jump(&mut self, life: &mut Simulation, most: u64) -> Result<bool, Error> {
        let length = self.period.map_or(0, |period| most - most % period);
        if length > 0 {
            life.load_as(life.grid(), life.generation() + length)?;
            self.skipped += length;
        }
        Ok(length > 0)
    }

    /// Describes what was skipped in a run of that many generations.
    #[cfg(feature = "cli")]
    pub fn report(&self, generations: u64) -> String {
        let computed = format!(
            "computed {} of {generations} generations",
            generations - self.skipped
        );
        match self.period {
            Some(period) => format!("{computed}; the board repeats with period {period}"),
            None => format!("{computed}; no repeat was found"),
        }
    }
}
