//! How to run a board, and starting the engine that does it.

use std::sync::Arc;

use super::backend::Backend;
use super::bands::{self, Bands};
use super::barrier_free::BarrierFree;
use super::driver::Driver;
use super::pool::{self, Pool};
use super::rows::RowsEngine;
use super::sequential::Sequential;
use super::spawn::Spawn;
use super::{Engine, Job, actors};
use crate::life::{Grid, Named, World};
use crate::simulator::observe::{FaultInjector, MessageTap, TraceSetup, Tracer};
use crate::simulator::protocol::Coordinator;
use crate::simulator::runtime::{
    CoordinatorMailbox, Error, ErrorKind, Supervision, Watchdog, limits,
};

#[derive(Clone)]
pub(crate) struct Setup {
    pub engine: Engine,
    /// `true` if `pool` may be used when the OS refuses `actors` its threads.
    pub may_fall_back: bool,
    pub world: World,
    /// The most worker threads for `pool`, `rows` and `bands`.
    pub workers: usize,
    /// The fewest cells that a worker gets. With `None`, the engine uses its own minimum.
    pub least_share: Option<usize>,
    /// With `None` there are no events, even for a subscriber. That suits work on the side, such as a
    /// replay.
    pub trace: Option<TraceSetup>,
    pub injector: FaultInjector,
    pub watchdog: Option<Watchdog>,
}

impl Setup {
    pub fn new(engine: Engine, world: World) -> Setup {
        Setup {
            engine,
            may_fall_back: false,
            world,
            workers: limits::cores(),
            least_share: None,
            trace: Some(TraceSetup::default()),
            injector: FaultInjector::default(),
            watchdog: None,
        }
    }

    /// Uses the engine that was asked for, or else the one that suits the job.
    pub fn for_job(job: Job, world: World, asked: Option<Engine>) -> Setup {
        let mut setup = Setup::new(asked.unwrap_or_else(|| Engine::choose(job)), world);
        setup.may_fall_back = asked.is_none();
        setup.workers = setup.workers.min(limits::prudent().threads).max(1);
        setup
    }

    /// `rows` starts every worker that it is asked for, so it has the limit of a thread for each cell.
    pub fn check(&self, job: Job) -> Result<(), Error> {
        let threads = self.workers.min(job.size.height);
        let limit = limits::firm().threads;
        if self.engine == Engine::Rows && threads > limit.max(1) {
            let problem = format!("the rows engine would need {threads} threads");
            let message = format!("{problem}, and its limit is {limit}; ask for fewer workers");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        self.engine.check(job)
    }

    /// `grid` is board number `generation`.
    pub fn start(&self, grid: Grid, generation: u64) -> Result<Box<dyn Backend>, Error> {
        let size = grid.size();
        self.check(Job::new(&grid, &self.world))?;
        let tracer = Tracer::new(size, self.trace.clone());
        let supervision = Supervision {
            tap: Arc::new(MessageTap::new(tracer, self.injector)),
            watchdog: self.watchdog,
        };
        let backend = self.backend(grid, generation, &supervision)?;
        let tracer = &supervision.tap.tracer;
        tracer.engine_started(&self.world, self.engine.name(), backend.threads());
        Ok(backend)
    }

    fn backend(
        &self,
        grid: Grid,
        generation: u64,
        supervision: &Supervision,
    ) -> Result<Box<dyn Backend>, Error> {
        let world = self.world;
        let tap = supervision.tap.clone();
        let drive =
            |grid, mailbox| Box::new(Driver::new(Coordinator::new(grid, generation), mailbox));
        Ok(match self.engine {
            Engine::Actors => {
                let threads = actors::spawn_cells(&grid, &world, supervision)?;
                drive(grid, CoordinatorMailbox::new(threads, tap))
            }
            Engine::Pool => {
                let workers = self.workers_for(&grid, pool::CELLS_WORTH_A_WORKER);
                let pool = Pool::spawn(&grid, &world, workers, supervision)?;
                drive(grid, CoordinatorMailbox::new(pool, tap))
            }
            Engine::BarrierFree => Box::new(BarrierFree::spawn(grid, &world, supervision)?),
            Engine::Rows => {
                let workers = self.workers_for(&grid, 1).min(grid.height());
                Box::new(RowsEngine::spawn(grid, world, workers, supervision)?)
            }
            Engine::Spawn => Box::new(Spawn::new(grid, world, supervision)),
            Engine::Bands => {
                let workers = self.workers_for(&grid, bands::CELLS_WORTH_A_WORKER);
                Box::new(Bands::spawn(&grid, &world, workers, supervision)?)
            }
            Engine::Sequential => Box::new(Sequential::new(grid, world, supervision)),
        })
    }

    /// The point of jitter is to mix threads, so it uses every worker, however small the board.
    #[cfg(feature = "cli")]
    pub fn add_jitter(&mut self, seed: u64) {
        self.injector.jitter = Some(seed);
        self.least_share = Some(1);
    }

    /// How many workers to start. A small board gets fewer than were asked for.
    fn workers_for(&self, grid: &Grid, cells_worth_a_worker: usize) -> usize {
        let least_share = self.least_share.unwrap_or(cells_worth_a_worker);
        let worthwhile = grid.size().cells() / least_share;
        self.workers
            .min(worthwhile)
            .min(limits::firm().threads)
            .max(1)
    }
}
