//! The coordinator's loop, for both engines that have messages: count, barrier, commit, barrier.

use std::sync::Arc;

use super::{Backend, Clock, Envelope, Error, Tap};
use crate::life::{Grid, Tally};
use crate::protocol::{Address, Coordinator, Phase};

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
    /// The generation that has been counted and not yet committed, if any.
    counted: Option<u64>,
    messages: u64,
    tap: Arc<Tap>,
    clock: Clock,
}

impl<P: Post> Driver<P> {
    /// Sends every cell its order, then waits at the barrier until all have answered.
    fn run_phase(&mut self, phase: Phase, generation: u64) -> Result<(), Error> {
        let Driver {
            coordinator,
            post,
            tap,
            clock,
            ..
        } = self;
        let mut watch = tap.phase_begins(clock, phase, generation, coordinator.board());

        coordinator.begin(phase, generation, |order| {
            post.send(tap.sending(clock, order))
        });
        post.flush();
        tap.orders_sent(&mut watch);

        post.rest();
        while !coordinator.barrier_is_open() {
            let Some(envelope) = post.receive()? else {
                let silent = coordinator
                    .waiting_for()
                    .map(|cell| tap.name(Address::Cell(cell)));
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

    pub fn new(board: Grid, post: P, tap: Arc<Tap>) -> Driver<P> {
        let coordinator = Coordinator::new(board);
        Driver {
            coordinator,
            post,
            counted: None,
            messages: 0,
            tap,
            clock: Clock::default(),
        }
    }
}

impl<P: Post> Backend for Driver<P> {
    fn advance(&mut self, generation: u64, _most: u64) -> Result<u64, Error> {
        if self.counted.take().is_none() {
            self.run_phase(Phase::Count, generation)?;
        }
        self.run_phase(Phase::Commit, generation)?;
        Ok(1)
    }

    fn count(&mut self, generation: u64) -> Result<Option<Vec<Tally>>, Error> {
        if self.counted.replace(generation).is_none() {
            self.run_phase(Phase::Count, generation)?;
        }
        Ok(Some(self.coordinator.tallies().to_vec()))
    }

    fn grid(&self) -> Grid {
        self.coordinator.board().clone()
    }

    fn load(&mut self, grid: Grid) -> Result<(), Error> {
        // Cells that have counted take no order but `Commit`.
        if let Some(generation) = self.counted.take() {
            self.run_phase(Phase::Commit, generation)?;
        }
        self.coordinator.edit(grid);
        Ok(())
    }

    fn threads(&self) -> usize {
        self.post.threads()
    }

    fn messages(&self) -> Option<u64> {
        Some(self.messages)
    }
}
