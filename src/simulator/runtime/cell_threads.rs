//! A thread and a mailbox for each cell.

use std::sync::Arc;

use super::{Capacity, CellMailbox, Error, Supervision, ThreadGroup, Transport};
use crate::simulator::observe::{Actor, Clock, Envelope, Mail, MessageTap};
use crate::simulator::protocol::{Address, CellId, Letter};

pub(crate) struct CellThreads<L = Letter> {
    group: ThreadGroup<Envelope<L>, Envelope<L>>,
    tap: Arc<MessageTap>,
}

impl<L: Mail> CellThreads<L> {
    pub fn new(cells: usize, supervision: &Supervision) -> Self {
        CellThreads {
            group: ThreadGroup::new(cells, Capacity::Bounded(L::INBOX_CAPACITY), supervision),
            tap: supervision.tap.clone(),
        }
    }

    /// Call this for each cell in turn. The thread is named after the cell.
    pub fn spawn(
        &mut self,
        id: CellId,
        work: impl FnOnce(CellMailbox<L>) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let tap = self.tap.clone();
        let name = Actor::at(Address::Cell(id), tap.tracer.size()).to_string();
        let cells = id.index()..id.index() + 1;
        self.group.spawn(name, cells, |endpoint| {
            work(CellMailbox::new(endpoint, tap))
        })
    }
}

impl<L: Mail> Transport<L> for CellThreads<L> {
    fn send(&mut self, orders: &[L], clock: &mut Clock) {
        for (cell, order) in orders.iter().enumerate() {
            let envelope = self.tap.seal(clock, order.clone());
            self.group.send(cell, envelope);
        }
    }

    fn receive(&mut self, answers: &mut Vec<Envelope<L>>) -> Result<(), Error> {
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
