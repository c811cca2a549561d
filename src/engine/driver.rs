//! The coordinator's loop, for both engines that have messages: count, barrier, commit, barrier.

use std::sync::Arc;

use super::{Backend, Clock, Envelope, Error, Tap};
use crate::life::{Grid, Named, Tally};
use crate::protocol::{Address, Coordinator, Edits, Phase, Stage};

/// How the coordinator's messages travel.
pub(super) trait Post: Send {
    fn send(&mut self, order: Envelope);

    /// Sends whatever was held back for a batch.
    fn flush(&mut self) {}

    /// A chance to sleep while the answers come in.
    fn rest(&mut self) {}

    /// Waits for a cell's answer. `None` if the watchdog gave up.
    fn receive(&mut self) -> Result<Option<Envelope>, Error>;

    fn threads(&self) -> usize;
}

pub(super) struct Driver<P> {
    coordinator: Coordinator,
    post: P,
    edits: Option<Edits>,
    messages: u64,
    tap: Arc<Tap>,
    clock: Clock,
}

impl<P: Post> Driver<P> {
    /// Sends every cell its order, then waits at the barrier until all have answered.
    fn run_phase(&mut self) -> Result<(), Error> {
        let edits = self.edits.take();
        let Stage { phase, generation } = self.coordinator.stage().next();
        let Driver {
            coordinator,
            post,
            tap,
            clock,
            ..
        } = self;
        let mut watch = tap.phase_begins(clock, phase, generation, coordinator.board());

        let mut orders = Vec::new();
        coordinator.begin_next_phase(&mut orders);
        if let Some(edits) = edits {
            edits.attach_to(&mut orders);
        }
        for order in orders {
            post.send(tap.sending(clock, order));
        }
        post.flush();
        tap.orders_sent(&mut watch);

        post.rest();
        while !coordinator.barrier().is_open() {
            let Some(envelope) = post.receive()? else {
                let silent = coordinator
                    .barrier()
                    .waiting_for()
                    .map(|cell| tap.name(Address::cell(cell)));
                return Err(Error::stall(generation, phase.name(), silent));
            };
            self.messages += envelope.messages_accounted_for();
            let letter = tap.received(clock, envelope);
            coordinator
                .handle(letter)
                .map_err(|error| Error::protocol("the coordinator", error))?;
            watch.last = letter.from;
        }
        tap.barrier_opens(clock, &watch, coordinator.board());
        Ok(())
    }

    pub fn new(board: Grid, generation: u64, post: P, tap: Arc<Tap>) -> Driver<P> {
        let coordinator = Coordinator::new(board, generation);
        Driver {
            coordinator,
            post,
            edits: None,
            messages: 0,
            tap,
            clock: Clock::default(),
        }
    }
}

impl<P: Post> Backend for Driver<P> {
    fn advance(&mut self, _generation: u64, _most: u64) -> Result<u64, Error> {
        self.run_phase()?;
        while !self.coordinator.generation_is_over() {
            self.run_phase()?;
        }
        Ok(1)
    }

    fn count(&mut self) -> Result<Option<Vec<Tally>>, Error> {
        if self.coordinator.stage().next().phase == Phase::Count {
            self.run_phase()?;
        }
        Ok(Some(self.coordinator.tallies().to_vec()))
    }

    fn grid(&self) -> Grid {
        self.coordinator.board().clone()
    }

    fn load(&mut self, grid: Grid, generation: u64) -> Result<(), Error> {
        // Cells that have counted take no order but `Commit`.
        while !self.coordinator.generation_is_over() {
            self.run_phase()?;
        }
        let old = self
            .edits
            .take()
            .map_or_else(|| self.grid(), |edits| edits.old);
        self.coordinator = Coordinator::new(grid.clone(), generation);
        self.edits = Some(Edits { old, new: grid });
        Ok(())
    }

    fn threads(&self) -> usize {
        self.post.threads()
    }

    fn messages(&self) -> Option<u64> {
        Some(self.messages)
    }
}
