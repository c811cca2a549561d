//! The coordinator's side of `play`. `Runner` takes requests, drives the engine and detects an ending.

use std::sync::Arc;

use super::recorder::EventRecorder;
use crate::format::Snapshot;
use crate::life::{Ending, EndingFinder, Grid, Tally};
use crate::simulator::engine::{Engine, Setup, Simulation};
use crate::simulator::observe::{Event, IDS_PER_CELL};
use crate::simulator::runtime::Error;

/// The most generations in a recording on `barrier-free`. This is enough for the cells to get out of
/// step.
const LONGEST_RECORDING: u64 = 32;
/// The events of a generation that are not messages: two boards, two phases and two barriers.
const COORDINATORS_EVENTS: usize = 6;

pub(super) struct Request {
    /// The board to continue from, with its generation, if the player has changed the board.
    pub edited: Option<Snapshot>,
    pub task: EngineTask,
}

#[derive(Clone, Copy)]
pub(super) enum EngineTask {
    /// Run to the end of the generation.
    Step,
    /// Run only the count phase.
    Count,
    /// Run a generation, or on `barrier-free` several, and keep every event.
    Record,
}

pub(super) type EngineReply = Result<StepResult, Error>;

pub(super) enum StepResult {
    /// Each cell's tally, or `None` on an engine without phases.
    Counted(Option<Vec<Tally>>),
    Stepped(Stepped),
    Recorded(Recording),
}

pub(super) struct Stepped {
    pub board: Grid,
    pub generation: u64,
    pub ending: Option<Ending>,
    pub threads: usize,
}

pub(super) struct Recording {
    pub events: Vec<Event>,
    /// The result of each recorded generation.
    pub results: Vec<Stepped>,
    /// `true` if the recording starts from the board in `Request::edited`.
    pub follows_a_load: bool,
}

pub(super) struct Runner {
    /// The running simulation. `None` only while `load` replaces its threads.
    life: Option<Simulation>,
    setup: Setup,
    recorder: Arc<EventRecorder>,
    /// `true` if the engine has run the count phase but not yet the commit phase.
    is_half_way: bool,
    /// Detects an ending. Set to `None` after the first ending, so that a looping board can keep
    /// running.
    finder: Option<EndingFinder>,
}

impl Runner {
    pub fn start(board: &Grid, generation: u64, mut setup: Setup) -> Result<Runner, Error> {
        let recorder = Arc::new(EventRecorder::default());
        setup.trace = Some(recorder.setup());
        let life = Simulation::start(board.clone(), generation, &setup)?;
        setup.engine = life.engine();
        Ok(Runner {
            life: Some(life),
            setup,
            recorder,
            is_half_way: false,
            finder: None,
        })
    }

    pub fn engine(&self) -> Engine {
        self.setup.engine
    }

    pub fn threads(&self) -> usize {
        self.life.as_ref().map_or(0, Simulation::threads)
    }

    pub fn carry_out(&mut self, request: Request) -> EngineReply {
        let follows_a_load = request.edited.is_some();
        let mut ending = None;
        if let Some(edited) = request.edited {
            self.finder = Some(self.new_finder());
            // An empty board has ended before its first step.
            ending = self.observe(&edited.grid, edited.generation);
            self.load(edited)?;
        }
        match request.task {
            EngineTask::Record => return self.record(ending, follows_a_load),
            _ if ending.is_some() => {}
            EngineTask::Count => {
                let tallies = self.life().count()?;
                self.is_half_way = tallies.is_some();
                return Ok(StepResult::Counted(tallies));
            }
            EngineTask::Step => self.life().advance(1)?,
        }
        self.is_half_way = false;
        let Snapshot {
            grid, generation, ..
        } = self.life().snapshot();
        Ok(StepResult::Stepped(self.stepped(grid, generation, ending)))
    }

    /// Runs the engine and records its events. The engine runs even if the board has ended, since the
    /// cells still exchange messages.
    fn record(&mut self, mut ending: Option<Ending>, follows_a_load: bool) -> EngineReply {
        if self.is_half_way {
            // The count phase was not recorded, so new threads run the generation again.
            let board = self.life().snapshot();
            self.life = None;
            self.load(board)?;
        }
        let mut generation = self.life().generation();
        let most = self.life().order_length().first.min(LONGEST_RECORDING);
        let most = most.min(u64::MAX - generation);
        let recorder = self.recorder.clone();
        let messages = IDS_PER_CELL * most * self.life().size().cells() as u64;
        let most_events = 2 * messages as usize + COORDINATORS_EVENTS;
        let run = || self.life().advance_showing_each(most);
        let (boards, events) = recorder.record(most_events, run);
        let mut results = Vec::new();
        for board in boards? {
            generation += 1;
            results.push(self.stepped(board, generation, ending.take()));
        }
        Ok(StepResult::Recorded(Recording {
            events,
            results,
            follows_a_load,
        }))
    }

    fn stepped(&mut self, board: Grid, generation: u64, ending: Option<Ending>) -> Stepped {
        Stepped {
            ending: ending.or_else(|| self.observe(&board, generation)),
            threads: self.threads(),
            board,
            generation,
        }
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
        self.is_half_way = false;
        Ok(())
    }

    fn life(&mut self) -> &mut Simulation {
        self.life.as_mut().expect("a failed start ends the game")
    }

    fn new_finder(&self) -> EndingFinder {
        EndingFinder::new(self.setup.world, Simulation::replay_to_the_end)
    }

    fn observe(&mut self, board: &Grid, generation: u64) -> Option<Ending> {
        let found = self.finder.as_mut()?.observe(board, generation)?;
        self.finder = None;
        Some(found.ending)
    }
}
