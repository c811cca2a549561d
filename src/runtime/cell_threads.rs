//! A thread and a mailbox for each cell.

use std::sync::Arc;

use super::{Capacity, CellMailbox, Error, Supervision, ThreadGroup, Transport};
use crate::observe::{Actor, Clock, Envelope, Observer};
use crate::protocol::{Address, CellId, INBOX_CAPACITY, Letter};

pub(crate) struct CellThreads {
    group: ThreadGroup<Envelope, Envelope>,
    observer: Arc<Observer>,
}

impl CellThreads {
    pub fn new(cells: usize, supervision: &Supervision) -> CellThreads {
        CellThreads {
            group: ThreadGroup::new(cells, Capacity::Bounded(INBOX_CAPACITY), supervision),
            observer: supervision.observer.clone(),
        }
    }

    /// Call this for each cell in turn. The thread is named after the cell.
    pub fn spawn(
        &mut self,
        id: CellId,
        work: impl FnOnce(CellMailbox) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let observer = self.observer.clone();
        let name = Actor::at(Address::Cell(id), observer.tracer.size()).to_string();
        self.group
            .spawn(name, |endpoint| work(CellMailbox::new(endpoint, observer)))
    }
}

impl Transport for CellThreads {
    fn send(&mut self, orders: &[Letter], clock: &mut Clock) {
        for (cell, &order) in orders.iter().enumerate() {
            let mut envelope = Envelope::new(order);
            self.observer.sending(clock, &mut envelope);
            self.group.send(cell, envelope);
        }
    }

    fn receive(&mut self, answers: &mut Vec<Envelope>) -> Result<(), Error> {
        let (_, answer) = self.group.next_report_of_round()?;
        answers.push(answer);
        Ok(())
    }

    fn threads(&self) -> usize {
        self.group.size()
    }

    fn messages_received(&self) -> u64 {
        self.group.work_done()
    }
}
