//! The `bands` engine: the board as bits, cut into a band of rows for each worker.
//!
//! One order covers many generations. Within it, neighbouring workers keep each other in step by
//! swapping edge rows, and the coordinator hears nothing until the end.

mod band;
mod kernel;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, bounded};

use self::band::Band;
use self::kernel::Kernel;
use super::crew::Crew;
use super::{Backend, Error, Tap, mailbox};
use crate::life::{Edges, Grid, Size, World};

/// Below this share, swapping rows costs more than another worker saves.
pub(super) const CELLS_WORTH_A_WORKER: usize = 1 << 17;

pub(super) struct Bands {
    /// The last whole board. Workers get copies, so that it outlives their failure.
    bands: Vec<Band>,
    /// A row takes a whole word, so a tall and narrow board is turned on its side.
    transposed: bool,
    hands: Hands,
    tap: Arc<Tap>,
}

enum Hands {
    /// A single band is computed by the caller: a lone worker would only add waiting.
    Caller(Kernel, Edges),
    /// Dropping `orders` stops the workers, and the crew then joins them.
    Workers {
        orders: Vec<Sender<Order>>,
        crew: Crew<(usize, Band)>,
    },
}

struct Order {
    band: Band,
    generations: RangeInclusive<u64>,
}

/// One worker's end of the border between two bands.
struct Border {
    ours: Sender<Vec<u64>>,
    theirs: Receiver<Vec<u64>>,
}

impl Border {
    fn pair() -> (Border, Border) {
        // Room for two rows, since a worker can be one generation ahead of its neighbour.
        let ((down, from_above), (up, from_below)) = (bounded(2), bounded(2));
        (
            Border {
                ours: down,
                theirs: from_below,
            },
            Border {
                ours: up,
                theirs: from_above,
            },
        )
    }
}

struct Worker {
    kernel: Kernel,
    /// Above and below. `None` is a dead edge.
    borders: [Option<Border>; 2],
    cells: Range<usize>,
    tap: Arc<Tap>,
}

impl Worker {
    /// `None` if a neighbour has died, which that one reports.
    fn carry_out(
        &mut self,
        Order {
            mut band,
            generations,
        }: Order,
    ) -> Option<Band> {
        for generation in generations {
            self.tap.disturb(self.cells.clone(), generation, generation);
            for (side, border) in self.borders.iter().enumerate() {
                if let Some(border) = border {
                    mailbox::send(&border.ours, band.edge_row(side).to_vec());
                }
            }
            for (side, border) in self.borders.iter().enumerate() {
                if let Some(border) = border {
                    band.ghost_row(side).copy_from_slice(&mailbox::receive(
                        &border.theirs,
                        mailbox::WORKER_YIELDS,
                    )?);
                }
            }
            band.step(&mut self.kernel);
        }
        Some(band)
    }
}

impl Bands {
    pub fn spawn(
        board: &Grid,
        world: &World,
        workers: usize,
        tap: Arc<Tap>,
    ) -> Result<Bands, Error> {
        let transposed = board.width() < 32 && board.height() > 64;
        let Size { width, height } = if transposed {
            Size::new(board.height(), board.width())
        } else {
            board.size()
        };
        let workers = workers.min(height);
        let rows_of = |number: usize| number * height / workers..(number + 1) * height / workers;
        let bands = (0..workers)
            .map(|number| Band::new(width, rows_of(number), world.edges))
            .collect();
        let hands = Hands::Caller(Kernel::new(world.laws.rule), world.edges);
        let mut engine = Bands {
            bands,
            transposed,
            hands,
            tap,
        };
        engine.pack(board);
        if workers > 1 {
            engine.hands = engine.spawn_workers(world)?;
        }
        Ok(engine)
    }

    fn spawn_workers(&self, world: &World) -> Result<Hands, Error> {
        let workers = self.bands.len();
        let mut borders: Vec<[Option<Border>; 2]> = (0..workers).map(|_| [None, None]).collect();
        for upper in 0..if world.edges == Edges::Torus {
            workers
        } else {
            workers - 1
        } {
            let (uppers, lowers) = Border::pair();
            borders[upper][1] = Some(uppers);
            borders[(upper + 1) % workers][0] = Some(lowers);
        }

        // In this order, so that after a failed spawn the orders are dropped before the crew joins.
        let mut crew = Crew::new(workers, self.tap.clone());
        let mut orders = Vec::new();
        for (number, (band, borders)) in self.bands.iter().zip(borders).enumerate() {
            let kernel = Kernel::new(world.laws.rule);
            let mut worker = Worker {
                kernel,
                borders,
                cells: band.cells(),
                tap: self.tap.clone(),
            };
            let (sender, inbox) = bounded(1);
            orders.push(sender);
            crew.spawn(&format!("band-{number}"), move |coordinator| {
                while let Some(band) = mailbox::receive(&inbox, mailbox::WORKER_YIELDS)
                    .and_then(|order| worker.carry_out(order))
                {
                    coordinator.send((number, band));
                }
                Ok(())
            })?;
        }
        Ok(Hands::Workers { orders, crew })
    }

    fn pack(&mut self, board: &Grid) {
        let turned = self.transposed.then(|| board.transposed());
        self.bands
            .iter_mut()
            .for_each(|band| band.pack(turned.as_ref().unwrap_or(board)));
    }

    fn run(&mut self, generations: RangeInclusive<u64>) -> Result<(), Error> {
        match &mut self.hands {
            Hands::Caller(kernel, edges) => {
                let band = &mut self.bands[0];
                for _ in generations {
                    if *edges == Edges::Torus {
                        band.wrap_rows();
                    }
                    band.step(kernel);
                }
            }
            Hands::Workers { orders, crew } => {
                for (inbox, band) in orders.iter().zip(&self.bands) {
                    mailbox::send(
                        inbox,
                        Order {
                            band: band.clone(),
                            generations: generations.clone(),
                        },
                    );
                }
                let mut done: Vec<Option<Band>> = vec![None; orders.len()];
                for _ in 0..done.len() {
                    let Some((number, band)) = crew.next_report()? else {
                        let silent = (0..done.len()).filter(|&number| done[number].is_none());
                        let names = silent.map(|number| format!("band-{number}"));
                        return Err(Error::stall(*generations.start(), "compute", names));
                    };
                    done[number] = Some(band);
                }
                self.bands = done.into_iter().flatten().collect();
            }
        }
        Ok(())
    }
}

impl Backend for Bands {
    fn advance(&mut self, generation: u64, most: u64) -> Result<u64, Error> {
        let (tap, count) = (self.tap.clone(), self.tap.batch(generation, most));
        tap.timed(generation, || {
            self.run(generation..=generation + (count - 1))
        })?;
        Ok(count)
    }

    fn grid(&self) -> Grid {
        let last = &self.bands[self.bands.len() - 1];
        let mut board = Grid::dead(Size::new(last.width(), last.cells().end / last.width()));
        self.bands.iter().for_each(|band| band.unpack(&mut board));
        if self.transposed {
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
