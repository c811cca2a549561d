//! The `spawn` engine, which is the usual assignment: a new thread for each cell in every
//! generation, all reading one shared board.

use std::sync::Arc;

use super::backend::Backend;
use crate::life::{Grid, State, World, step};
use crate::simulator::observe::{Actor, Clock};
use crate::simulator::runtime::{Capacity, Error, Supervision, ThreadGroup};
use crate::words::plural;

pub(super) struct Spawn {
    board: Arc<Grid>,
    world: World,
    supervision: Supervision,
}

impl Spawn {
    pub fn new(board: Grid, world: World, supervision: &Supervision) -> Spawn {
        Spawn {
            board: Arc::new(board),
            world,
            supervision: supervision.clone(),
        }
    }

    fn next_board(&self, generation: u64) -> Result<Grid, Error> {
        let size = self.board.size();
        let world = self.world;
        let injector = self.supervision.tap.injector;
        let mut threads: ThreadGroup<(), State> =
            ThreadGroup::new(size.cells(), Capacity::Bounded(1), &self.supervision);
        for (cell, at) in size.positions().enumerate() {
            let board = self.board.clone();
            threads.spawn(
                Actor::Cell(at).to_string(),
                cell..cell + 1,
                move |endpoint| {
                    endpoint.begin_generation(generation);
                    let state = step::next_state(&board, at, &world, generation);
                    endpoint.count_work(1);
                    endpoint.report(injector.reported(cell, generation, state));
                    Ok(())
                },
            )?;
        }
        self.note_threads(generation, "started");
        let states = threads.gather(generation)?;
        drop(threads);
        self.note_threads(generation, "joined");
        Ok(Grid::from_fn(size, |at| states[size.index(at)]))
    }

    fn note_threads(&self, generation: u64, verb: &str) {
        let text = format!("{verb} {}", plural(self.threads() as u64, "thread"));
        let tracer = &self.supervision.tap.tracer;
        tracer.note(&mut Clock::default(), generation, text);
    }
}

impl Backend for Spawn {
    fn advance(&mut self, generation: u64, _most: u64) -> Result<u64, Error> {
        let tracer = &self.supervision.tap.tracer;
        let board = tracer.timed(generation, || self.next_board(generation))?;
        self.board = Arc::new(board);
        Ok(1)
    }

    fn grid(&self) -> Grid {
        Grid::clone(&self.board)
    }

    fn load(&mut self, grid: Grid, _generation: u64) -> Result<(), Error> {
        self.board = Arc::new(grid);
        Ok(())
    }

    fn threads(&self) -> usize {
        self.board.size().cells()
    }

    fn keeps_threads(&self) -> bool {
        false
    }
}
