//! The coordinator as an engine, for `actors` and `pool`: generations, half steps and edits.

use super::actors;
use super::backend::Backend;
use crate::life::{Grid, Named, Tally};
use crate::simulator::observe::Actor;
use crate::simulator::protocol::{Address, Coordinator, Edits, Outbox};
use crate::simulator::runtime::{CoordinatorMailbox, Error};

pub(super) struct Driver {
    coordinator: Coordinator,
    mailbox: CoordinatorMailbox,
    outbox: Outbox,
}

impl Driver {
    pub fn new(coordinator: Coordinator, mailbox: CoordinatorMailbox) -> Driver {
        Driver {
            coordinator,
            mailbox,
            outbox: Outbox::new(),
        }
    }

    fn run_phase(&mut self) -> Result<(), Error> {
        let stage = self.coordinator.stage().next();
        self.mailbox.trace_phase(stage, self.coordinator.board());
        let outcome = actors::run_phase(&mut self.coordinator, &mut self.mailbox, &mut self.outbox);
        outcome.map_err(|error| {
            let size = self.coordinator.board().size();
            let silent = self.coordinator.barrier().waiting_for();
            let names = silent.map(|cell| Actor::at(Address::cell(cell), size));
            error.naming_the_silent(stage.generation, stage.phase.name(), names)
        })?;
        self.mailbox.trace_barrier(self.coordinator.board());
        Ok(())
    }

    fn finish_generation(&mut self) -> Result<(), Error> {
        while !self.coordinator.generation_is_over() {
            self.run_phase()?;
        }
        Ok(())
    }
}

impl Backend for Driver {
    fn advance(&mut self, _generation: u64, _most: u64) -> Result<u64, Error> {
        self.run_phase()?;
        self.finish_generation()?;
        Ok(1)
    }

    fn count(&mut self) -> Result<Option<Vec<Tally>>, Error> {
        if self.coordinator.generation_is_over() {
            self.run_phase()?;
        }
        Ok(Some(self.coordinator.tallies().to_vec()))
    }

    fn grid(&self) -> Grid {
        self.coordinator.board().clone()
    }

    fn load(&mut self, grid: Grid, generation: u64) -> Result<(), Error> {
        // Cells that have counted take no order but `Commit`.
        self.finish_generation()?;
        let old = match self.mailbox.edits.take() {
            Some(unsent) => unsent.old,
            None => self.grid(),
        };
        self.coordinator = Coordinator::new(grid.clone(), generation);
        self.mailbox.edits = Some(Edits { old, new: grid });
        Ok(())
    }

    fn threads(&self) -> usize {
        self.mailbox.threads()
    }

    fn messages(&self) -> Option<u64> {
        Some(self.mailbox.messages_received())
    }
}
