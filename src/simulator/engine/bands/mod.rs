//! The `bands` engine: the board as bits, cut into a band of rows for each worker.
//!
//! One order covers many generations. Within it, neighbouring workers keep each other in step by
//! swapping edge rows now and then, and the coordinator hears nothing until the end.

mod kernel;
mod worker;

use std::ops::RangeInclusive;
use std::sync::Arc;

use self::kernel::{Kernel, Span};
use self::worker::{BandOrder, BandWorker};
use super::Board;
use super::backend::{Backend, OrderLength};
use super::packed::PackedBoard;
use super::packed::band::Band;
use crate::life::{Grid, World};
use crate::simulator::observe::MessageTap;
use crate::simulator::runtime::{Capacity, Error, Supervision, ThreadGroup};

/// With fewer cells for each worker, swapping rows costs more than another worker saves.
pub(super) const CELLS_WORTH_A_WORKER: usize = 1 << 18;

pub(super) struct Bands {
    /// The last whole board. The workers get copies, so this board survives if a worker fails. Callers
    /// borrow it through the `Arc`, and it is copied only if a caller still has it at the next step.
    board: Arc<PackedBoard>,
    executor: Executor,
    tap: Arc<MessageTap>,
}

enum Executor {
    /// A single band is computed by the caller: a lone worker would only add waiting.
    Caller(Box<Kernel>),
    Workers(ThreadGroup<BandOrder, Band>),
}

impl Bands {
    pub fn spawn(
        board: &Grid,
        world: &World,
        workers: usize,
        supervision: &Supervision,
    ) -> Result<Bands, Error> {
        let board = PackedBoard::new(board, world.edges, workers);
        let executor = match &board.bands[..] {
            [only] => Executor::Caller(Kernel::new(world.laws.rule, only).into()),
            bands => Executor::Workers(spawn_workers(bands, world, supervision)?),
        };
        Ok(Bands {
            board: Arc::new(board),
            executor,
            tap: supervision.tap.clone(),
        })
    }
}

impl Executor {
    fn run(
        &mut self,
        board: &mut PackedBoard,
        generations: RangeInclusive<u64>,
    ) -> Result<(), Error> {
        match self {
            Executor::Caller(kernel) => {
                let generations = generations.end() - generations.start() + 1;
                kernel.run(&mut board.bands[0], Span::WholeBoard { generations });
            }
            Executor::Workers(workers) => {
                for (worker, band) in board.bands.iter().enumerate() {
                    let order = BandOrder {
                        band: band.clone(),
                        generations: generations.clone(),
                        halo_rows: board.halo_rows as u64,
                    };
                    workers.send(worker, order);
                }
                board.bands = workers.gather(*generations.start())?;
            }
        }
        Ok(())
    }
}

fn spawn_workers(
    bands: &[Band],
    world: &World,
    supervision: &Supervision,
) -> Result<ThreadGroup<BandOrder, Band>, Error> {
    let an_order_and_a_stop = Capacity::Bounded(2);
    let mut workers = ThreadGroup::new(bands.len(), an_order_and_a_stop, supervision);
    for (number, borders) in worker::borders(bands.len(), world.edges)
        .into_iter()
        .enumerate()
    {
        let kernel = Kernel::new(world.laws.rule, &bands[number]);
        let cells = bands[number].cells();
        workers.spawn(format!("band-{number}"), cells, move |endpoint| {
            let worker = BandWorker {
                kernel,
                borders,
                endpoint,
            };
            worker.run();
            Ok(())
        })?;
    }
    Ok(workers)
}

impl Backend for Bands {
    fn advance(&mut self, generation: u64, most: u64) -> Result<u64, Error> {
        let tracer = &self.tap.tracer;
        let count = tracer.batch(generation, most);
        let last = generation + (count - 1);
        let board = Arc::make_mut(&mut self.board);
        tracer.timed(generation, || self.executor.run(board, generation..=last))?;
        Ok(count)
    }

    fn order_length(&self) -> OrderLength {
        OrderLength::FOR_WORKERS
    }

    fn grid(&self) -> Grid {
        self.board.grid()
    }

    fn board(&self) -> Board {
        Board::Packed(self.board.clone())
    }

    fn load(&mut self, grid: Grid, _generation: u64) -> Result<(), Error> {
        self.board = Arc::new(self.board.with(&grid));
        Ok(())
    }

    fn threads(&self) -> usize {
        self.board.bands.len()
    }

    fn keeps_threads(&self) -> bool {
        matches!(self.executor, Executor::Workers(_))
    }
}
