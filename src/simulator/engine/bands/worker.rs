//! A worker of `bands`: it computes its band, and swaps edge rows with its neighbours.

use std::ops::RangeInclusive;

use super::kernel::{Kernel, Span};
use crate::life::Edges;
use crate::simulator::engine::packed::band::Band;
use crate::simulator::engine::packed::strip::Side;
use crate::simulator::runtime::Endpoint;
use crate::simulator::runtime::sync::{self, Receiver, Sender};
use crate::simulator::runtime::wait::{Waiter, send};

pub(super) struct BandOrder {
    pub band: Band,
    pub generations: RangeInclusive<u64>,
    pub halo_rows: u64,
}

/// One worker's end of the border between two bands.
pub(super) struct Border {
    side: Side,
    ours: Sender<Vec<u64>>,
    theirs: Receiver<Vec<u64>>,
}

/// Returns the borders of each worker, from the top down. A dead edge has no border.
pub(super) fn borders(workers: usize, edges: Edges) -> Vec<Vec<Border>> {
    let mut borders: Vec<Vec<Border>> = (0..workers).map(|_| Vec::new()).collect();
    let pairs = match edges {
        Edges::Torus => workers,
        Edges::Dead => workers - 1,
    };
    for upper in 0..pairs {
        let lower = (upper + 1) % workers;
        // Each channel holds two messages, since a worker can be one swap ahead of its neighbour.
        let (down, from_above) = sync::bounded(2);
        let (up, from_below) = sync::bounded(2);
        borders[upper].push(Border {
            side: Side::Bottom,
            ours: down,
            theirs: from_below,
        });
        borders[lower].push(Border {
            side: Side::Top,
            ours: up,
            theirs: from_above,
        });
    }
    borders
}

pub(super) struct BandWorker {
    pub kernel: Kernel,
    pub borders: Vec<Border>,
    pub endpoint: Endpoint<BandOrder, Band>,
}

impl BandWorker {
    /// Runs until it is told to stop, or a neighbour dies. A neighbour reports its own death.
    pub fn run(mut self) {
        while let Some(order) = self.endpoint.receive(Waiter::Worker)
            && let Some(band) = self.carry_out(order)
        {
            self.endpoint.report(band);
        }
    }

    fn carry_out(&mut self, order: BandOrder) -> Option<Band> {
        let mut band = order.band;
        for (done, generation) in (0_u64..).zip(order.generations) {
            self.endpoint.begin_generation(generation);
            if done.is_multiple_of(order.halo_rows) {
                self.swap_rows(&mut band)?;
            }
            self.kernel.run(&mut band, Span::OneAmongBands);
            self.endpoint.count_work(1);
        }
        Some(band)
    }

    fn swap_rows(&self, band: &mut Band) -> Option<()> {
        for border in &self.borders {
            send(&border.ours, band.rows_beside(border.side));
        }
        for border in &self.borders {
            let rows = Waiter::Partner.receive(&border.theirs)?;
            band.fill_halo(border.side, &rows);
        }
        Some(())
    }
}
