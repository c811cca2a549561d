//! The coordinator's side of `play`: it takes requests, drives the engine and watches for an
//! ending.

use crate::engine::Simulation;
use crate::engine::{Engine, Setup};
use crate::format::Snapshot;
use crate::life::{Ending, EndingWatch, Grid, Tally};
use crate::runtime::Error;

pub(super) struct Request {
    /// A board to go on from, with its number, if the user has changed it.
    pub edited: Option<Snapshot>,
    pub stride: Stride,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stride {
    /// Run to the end of the generation.
    Generation,
    /// Half of one.
    Phase,
}

pub(super) type EngineReply = Result<StepResult, Error>;

pub(super) enum StepResult {
    /// `None` on an engine without phases.
    Counted(Option<Vec<Tally>>),
    Stepped {
        board: Grid,
        generation: u64,
        ending: Option<Ending>,
        threads: usize,
    },
}

pub(super) struct Runner {
    /// `None` only while a board of another size is getting new threads.
    life: Option<Simulation>,
    setup: Setup,
    /// `None` once it has found an ending, so that a loop can run on.
    watch: Option<EndingWatch>,
}

impl Runner {
    pub fn start(board: &Grid, generation: u64, mut setup: Setup) -> Result<Runner, Error> {
        let life = Simulation::start(board.clone(), generation, &setup)?;
        setup.engine = life.engine();
        Ok(Runner {
            life: Some(life),
            setup,
            watch: None,
        })
    }

    pub fn engine(&self) -> Engine {
        self.setup.engine
    }

    pub fn threads(&self) -> usize {
        self.life.as_ref().map_or(0, Simulation::threads)
    }

    pub fn carry_out(&mut self, request: Request) -> EngineReply {
        let mut ending = None;
        if let Some(edited) = request.edited {
            self.watch = Some(self.new_watch());
            // An empty board has ended before it begins.
            ending = self.observe(&edited.grid, edited.generation);
            self.load(edited)?;
        }
        if ending.is_none() {
            match request.stride {
                Stride::Phase => return self.life().count().map(StepResult::Counted),
                Stride::Generation => self.life().advance(1)?,
            }
        }
        let board = self.life().grid();
        let generation = self.life().generation();
        Ok(StepResult::Stepped {
            ending: ending.or_else(|| self.observe(&board, generation)),
            threads: self.threads(),
            board,
            generation,
        })
    }

    fn load(&mut self, edited: Snapshot) -> Result<(), Error> {
        let Snapshot {
            grid, generation, ..
        } = edited;
        self.life.take_if(|life| life.size() != grid.size());
        match &mut self.life {
            Some(life) => life.load_as(grid, generation)?,
            None => self.life = Some(Simulation::start(grid, generation, &self.setup)?),
        }
        Ok(())
    }

    fn life(&mut self) -> &mut Simulation {
        self.life.as_mut().expect("a failed start ends the game")
    }

    fn new_watch(&self) -> EndingWatch {
        EndingWatch::new(self.setup.world, Simulation::replay_to_the_end)
    }

    fn observe(&mut self, board: &Grid, generation: u64) -> Option<Ending> {
        let found = self.watch.as_mut()?.observe(board, generation)?;
        self.watch = None;
        Some(found.ending)
    }
}
