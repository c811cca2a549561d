//! The `pool` engine: the same cells and messages as `actors`, on a few threads.
//!
//! Each worker owns a run of consecutive cells. A message between two of them goes through the worker's
//! own queue; all others travel over channels, in batches.

use std::mem::take;
use std::sync::Arc;
use std::vec;

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::crew::{Crew, Reports};
use super::driver::Post;
use super::{Clock, Envelope, Error, Tap, mailbox};
use crate::life::{Grid, World};
use crate::protocol::{Address, Cell, CellId, Letter};

/// Below this share, waiting for another worker costs more than it saves.
pub(super) const CELLS_WORTH_A_WORKER: usize = 128;
/// Small enough that the coordinator and the workers overlap, large enough to hide the channel's cost.
const BATCH: usize = 128;

type Batch = Vec<Envelope>;

enum Mail {
    Batch(Batch),
    Stop,
}

/// Batches on their way to the workers.
#[derive(Clone)]
struct Dispatch {
    inboxes: Vec<Sender<Mail>>,
    batches: Vec<Batch>,
    cells_each: usize,
}

impl Dispatch {
    fn push(&mut self, envelope: Envelope) {
        let worker = envelope.recipient() / self.cells_each;
        self.batches[worker].push(envelope);
        if self.batches[worker].len() == BATCH {
            mailbox::send(&self.inboxes[worker], Mail::Batch(fresh(&mut self.batches[worker])));
        }
    }

    fn flush(&mut self) {
        for (inbox, batch) in self.inboxes.iter().zip(&mut self.batches) {
            if !batch.is_empty() {
                mailbox::send(inbox, Mail::Batch(fresh(batch)));
            }
        }
    }
}

/// Takes a batch, and leaves room for the next.
fn fresh(batch: &mut Batch) -> Batch {
    std::mem::replace(batch, Vec::with_capacity(BATCH))
}

struct Worker {
    first: CellId,
    cells: Vec<(Cell, Clock)>,
    others: Dispatch,
    tap: Arc<Tap>,
}

impl Worker {
    fn run(mut self, inbox: &Receiver<Mail>, coordinator: &Reports<Batch>) -> Result<(), Error> {
        let (mut outbox, mut local, mut answers) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(Mail::Batch(mut batch)) = mailbox::receive(inbox) {
            // Letters between our own cells form the next batch, until there are none.
            let mut spare = take(&mut local);
            while !batch.is_empty() {
                for envelope in batch.drain(..) {
                    self.deliver(envelope, &mut outbox, &mut spare, &mut answers)?;
                }
                std::mem::swap(&mut batch, &mut spare);
            }
            local = if batch.capacity() > spare.capacity() { batch } else { spare };
            self.others.flush();
            if !answers.is_empty() {
                mailbox::send(coordinator, Ok(fresh(&mut answers)));
            }
        }
        Ok(())
    }

    #[inline]
    fn deliver(
        &mut self,
        envelope: Envelope,
        outbox: &mut Vec<Letter>,
        local: &mut Batch,
        answers: &mut Batch,
    ) -> Result<(), Error> {
        let ours = self.first..self.first + self.cells.len() as CellId;
        let (cell, clock) = &mut self.cells[envelope.recipient() - self.first as usize];
        let letter = self.tap.received(clock, envelope);
        cell.handle(letter, outbox).map_err(|error| Error::protocol(&self.tap.name(letter.to), error))?;
        for letter in outbox.drain(..) {
            let envelope = self.tap.sending(clock, letter);
            match letter.to {
                Address::Cell(id) if ours.contains(&id) => local.push(envelope),
                Address::Cell(_) => self.others.push(envelope),
                Address::Coordinator => answers.push(envelope),
            }
        }
        Ok(())
    }
}

pub(super) struct Pool {
    workers: Dispatch,
    /// The rest of the last batch of answers.
    answers: vec::IntoIter<Envelope>,
    crew: Crew<Batch>,
}

impl Pool {
    pub fn spawn(board: &Grid, world: &World, workers: usize, tap: &Arc<Tap>) -> Result<Pool, Error> {
        let cells = board.size().cells();
        let cells_each = cells.div_ceil(workers);
        let workers = cells.div_ceil(cells_each);
        // Unbounded, since the barriers already bound what is in flight.
        let (inboxes, receivers): (Vec<_>, Vec<_>) = (0..workers).map(|_| unbounded()).unzip();
        let mut pool = Pool {
            workers: Dispatch { inboxes, batches: vec![Vec::new(); workers], cells_each },
            answers: Vec::new().into_iter(),
            crew: Crew::with_inbox(workers, unbounded(), tap.clone()),
        };
        for (number, inbox) in receivers.into_iter().enumerate() {
            let ids = (number * cells_each) as CellId..cells.min((number + 1) * cells_each) as CellId;
            let worker = Worker {
                first: ids.start,
                cells: ids.map(|id| (Cell::new(id, board, world), Clock::default())).collect(),
                others: pool.workers.clone(),
                tap: tap.clone(),
            };
            pool.crew
                .spawn(&format!("worker-{number}"), move |coordinator| worker.run(&inbox, coordinator))?;
        }
        Ok(pool)
    }
}

impl Post for Pool {
    fn send(&mut self, orders: impl Iterator<Item = Envelope>) {
        orders.for_each(|envelope| self.workers.push(envelope));
        self.workers.flush();
    }

    #[inline]
    fn receive(&mut self) -> Result<Option<Envelope>, Error> {
        if self.answers.as_slice().is_empty() {
            self.answers = self.crew.next_report()?.unwrap_or_default().into_iter();
        }
        Ok(self.answers.next())
    }

    fn threads(&self) -> usize {
        self.workers.inboxes.len()
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        for inbox in &self.workers.inboxes {
            mailbox::send(inbox, Mail::Stop);
        }
    }
}
