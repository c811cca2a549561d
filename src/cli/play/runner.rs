//! The coordinator's side of `play`: it takes requests, drives the engine and watches for an ending.

use crossbeam_channel::Receiver;

use crate::engine::Setup;
use crate::engine::Simulation;
use crate::life::{Ending, EndingWatch, Grid, Tally};
use crate::runtime::Error;

pub(super) struct Request {
    /// A board to go on from, with its number, if the user has changed it.
    pub edited: Option<(Grid, u64)>,
    pub count_only: bool,
}

pub(super) type Reply = Result<Outcome, Error>;

pub(super) enum Outcome {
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
    pub fn start(board: &Grid, generation: u64, setup: Setup) -> Result<Runner, Error> {
        Ok(Runner {
            life: Some(Simulation::start(board.clone(), generation, &setup)?),
            setup,
            watch: None,
        })
    }

    pub fn threads(&self) -> usize {
        self.life.as_ref().map_or(0, Simulation::threads)
    }

    pub fn serve(mut self, requests: &Receiver<Request>, reply: impl Fn(Reply)) {
        requests
            .iter()
            .for_each(|request| reply(self.carry_out(request)));
    }

    fn carry_out(&mut self, Request { edited, count_only }: Request) -> Reply {
        let mut ending = None;
        if let Some((board, generation)) = edited {
            self.watch = Some(EndingWatch::new(self.setup.world, Simulation::replay));
            ending = self.observe(&board, generation);
            self.life.take_if(|life| life.size() != board.size());
            match &mut self.life {
                Some(life) => life.load_as(board, generation)?,
                None => self.life = Some(Simulation::start(board, generation, &self.setup)?),
            }
        }
        let life = self.life.as_mut().expect("a failed start ends the game");
        // An empty board has ended before it begins.
        let has_ended = ending.is_some();
        if count_only && !has_ended {
            return life.count().map(Outcome::Counted);
        }
        life.advance(u64::from(!has_ended))?;
        let (board, generation, threads) = (life.grid(), life.generation(), life.threads());
        if generation.is_multiple_of(EndingWatch::DEFAULT_CAP) && !has_ended {
            self.watch = self
                .watch
                .take()
                .map(|_| EndingWatch::new(self.setup.world, Simulation::replay));
        }
        let ending = ending.or_else(|| self.observe(&board, generation));
        Ok(Outcome::Stepped {
            board,
            generation,
            ending,
            threads,
        })
    }

    fn observe(&mut self, board: &Grid, generation: u64) -> Option<Ending> {
        self.watch
            .as_mut()?
            .observe(board, generation)
            .inspect(|_| self.watch = None)
    }
}
