//! The `bands` engine: the board as bits, cut into a band of rows for each worker.
//!
//! One order covers many generations. Within it, neighbouring workers keep each other in step by
//! swapping edge rows, and the coordinator hears nothing until the end.

mod band;
mod kernel;
mod worker;

use std::ops::RangeInclusive;
use std::sync::Arc;

use self::band::Band;
use self::kernel::Kernel;
use self::worker::{Order, Worker};
use super::backend::Backend;
use crate::life::{Grid, Size, World};
use crate::observe::Observer;
use crate::runtime::{Capacity, Error, Supervision, ThreadGroup};

/// Below this share, swapping rows costs more than another worker saves.
pub(super) const CELLS_WORTH_A_WORKER: usize = 1 << 17;

pub(super) struct Bands {
    /// The last whole board. Workers get copies, so that it outlives their failure.
    bands: Vec<Band>,
    /// Of what the bands hold.
    size: Size,
    /// A row takes a whole word, so a tall and narrow board is turned on its side.
    is_transposed: bool,
    executor: Executor,
    observer: Arc<Observer>,
}

enum Executor {
    /// A single band is computed by the caller: a lone worker would only add waiting.
    Caller(Kernel),
    Workers(ThreadGroup<Order, Band>),
}

impl Bands {
    pub fn spawn(
        board: &Grid,
        world: &World,
        workers: usize,
        supervision: &Supervision,
    ) -> Result<Bands, Error> {
        let is_transposed = board.width() < 32 && board.height() > 64;
        let size = if is_transposed {
            Size::new(board.height(), board.width())
        } else {
            board.size()
        };
        let workers = workers.min(size.height);
        let first_row = |number: usize| number * size.height / workers;
        let band = |number| {
            Band::new(
                size.width,
                first_row(number)..first_row(number + 1),
                world.edges,
            )
        };
        let executor = match workers {
            1 => Executor::Caller(Kernel::new(world.laws.rule)),
            _ => Executor::Workers(spawn_workers(workers, world, supervision)?),
        };
        let mut engine = Bands {
            bands: (0..workers).map(band).collect(),
            size,
            is_transposed,
            executor,
            observer: supervision.observer.clone(),
        };
        engine.pack(board);
        Ok(engine)
    }

    fn pack(&mut self, board: &Grid) {
        let turned = self.is_transposed.then(|| board.transposed());
        for band in &mut self.bands {
            band.pack(turned.as_ref().unwrap_or(board));
        }
    }

    fn run(&mut self, generations: RangeInclusive<u64>) -> Result<(), Error> {
        match &mut self.executor {
            Executor::Caller(kernel) => {
                let whole_board = &mut self.bands[0];
                for _ in generations {
                    whole_board.wrap_rows();
                    whole_board.step(kernel);
                }
            }
            Executor::Workers(workers) => {
                for (worker, band) in self.bands.iter().enumerate() {
                    let order = Order {
                        band: band.clone(),
                        generations: generations.clone(),
                    };
                    workers.send(worker, order);
                }
                self.bands = workers.gather(*generations.start())?;
            }
        }
        Ok(())
    }
}

fn spawn_workers(
    count: usize,
    world: &World,
    supervision: &Supervision,
) -> Result<ThreadGroup<Order, Band>, Error> {
    let an_order_and_a_stop = Capacity::Bounded(2);
    let mut workers = ThreadGroup::new(count, an_order_and_a_stop, supervision);
    for (number, borders) in worker::borders(count, world.edges).into_iter().enumerate() {
        let kernel = Kernel::new(world.laws.rule);
        let trouble = supervision.observer.trouble;
        workers.spawn(format!("band-{number}"), move |endpoint| {
            let worker = Worker {
                kernel,
                borders,
                trouble,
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
        let observer = self.observer.clone();
        let count = observer.tracer.batch(generation, most);
        let last = generation + (count - 1);
        observer
            .tracer
            .timed(generation, || self.run(generation..=last))?;
        Ok(count)
    }

    fn grid(&self) -> Grid {
        let mut board = Grid::dead(self.size);
        for band in &self.bands {
            band.unpack(&mut board);
        }
        if self.is_transposed {
            board.transposed()
        } else {
            board
        }
    }

    fn load(&mut self, grid: Grid, _generation: u64) -> Result<(), Error> {
        self.pack(&grid);
        Ok(())
    }

    fn threads(&self) -> usize {
        self.bands.len()
    }
}
