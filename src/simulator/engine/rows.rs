//! The `rows` engine, which is the textbook's: a few long-lived threads, each with some rows of a
//! shared board, and a barrier.

use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, RwLock};

use super::backend::{Backend, OrderLength};
use crate::life::{Grid, Position, State, World, step};
use crate::simulator::observe::MessageTap;
use crate::simulator::runtime::wait::Waiter;
use crate::simulator::runtime::{
    Broken, Capacity, Endpoint, Error, SharedBarrier, Supervision, ThreadGroup,
};

type Generations = RangeInclusive<u64>;

const UNPOISONED: &str = "no thread panics while it writes the board";

struct SharedBoard {
    /// The barrier decides when a worker may read or write. The lock is there so that Rust can see
    /// that this is safe.
    board: RwLock<Grid>,
    barrier: SharedBarrier,
    waiter: Waiter,
    world: World,
}

struct Worker {
    shared: Arc<SharedBoard>,
    rows: Range<usize>,
    /// The numbers of the cells in those rows.
    cells: Range<usize>,
    endpoint: Endpoint<Generations, ()>,
}

impl Worker {
    fn run(&self) -> Result<(), Broken> {
        let _membership = self.shared.barrier.membership();
        while let Some(generations) = self.endpoint.receive(self.shared.waiter) {
            for generation in generations {
                self.endpoint.begin_generation(generation);
                let next = self.compute(generation);
                // No one writes until all have read.
                self.shared.barrier.wait()?;
                self.copy_to_board(&next);
                // No one reads again until all have written.
                self.shared.barrier.wait()?;
                self.endpoint.count_work(1);
            }
            self.endpoint.report(());
        }
        Ok(())
    }

    fn compute(&self, generation: u64) -> Vec<State> {
        let world = &self.shared.world;
        let board = self.shared.board.read().expect(UNPOISONED);
        let mut next = Vec::with_capacity(self.cells.len());
        for row in self.rows.clone() {
            for column in 0..board.width() {
                let at = Position { row, column };
                next.push(step::next_state(&board, at, world, generation));
            }
        }
        next
    }

    fn copy_to_board(&self, next: &[State]) {
        let mut board = self.shared.board.write().expect(UNPOISONED);
        board.cells_mut()[self.cells.clone()].copy_from_slice(next);
    }
}

pub(super) struct RowsEngine {
    shared: Arc<SharedBoard>,
    workers: ThreadGroup<Generations, ()>,
    /// The shared board may be half written when a worker fails.
    last_whole_board: Grid,
    tap: Arc<MessageTap>,
}

impl RowsEngine {
    /// There is at most one worker for each row.
    pub fn spawn(
        board: Grid,
        world: World,
        count: usize,
        supervision: &Supervision,
    ) -> Result<RowsEngine, Error> {
        let shared = Arc::new(SharedBoard {
            board: RwLock::new(board.clone()),
            barrier: SharedBarrier::new(count),
            waiter: Waiter::one_of(count),
            world,
        });
        let an_order_and_a_stop = Capacity::Bounded(2);
        let mut workers = ThreadGroup::new(count, an_order_and_a_stop, supervision);
        let first_row = |number: usize| number * board.height() / count;
        for number in 0..count {
            let rows = first_row(number)..first_row(number + 1);
            let cells = rows.start * board.width()..rows.end * board.width();
            let shared = shared.clone();
            workers.spawn(format!("rows-{number}"), cells.clone(), |endpoint| {
                // If the barrier breaks, the thread that broke it reports the error.
                let _ = Worker {
                    shared,
                    rows,
                    cells,
                    endpoint,
                }
                .run();
                Ok(())
            })?;
        }
        Ok(RowsEngine {
            shared,
            workers,
            last_whole_board: board,
            tap: supervision.tap.clone(),
        })
    }
}

impl Backend for RowsEngine {
    fn advance(&mut self, generation: u64, most: u64) -> Result<u64, Error> {
        let tracer = &self.tap.tracer;
        let count = tracer.batch(generation, most);
        tracer.timed(generation, || {
            for worker in 0..self.workers.size() {
                self.workers
                    .send(worker, generation..=generation + (count - 1));
            }
            self.workers.gather(generation)
        })?;
        self.last_whole_board = self.shared.board.read().expect(UNPOISONED).clone();
        Ok(count)
    }

    fn order_length(&self) -> OrderLength {
        OrderLength::FOR_WORKERS
    }

    fn grid(&self) -> Grid {
        self.last_whole_board.clone()
    }

    fn load(&mut self, grid: Grid, _generation: u64) -> Result<(), Error> {
        *self.shared.board.write().expect(UNPOISONED) = grid.clone();
        self.last_whole_board = grid;
        Ok(())
    }

    fn threads(&self) -> usize {
        self.workers.size()
    }
}
