//! The `pool` engine: the same cells and messages as `actors`, on a few threads.
//!
//! Each worker owns a run of consecutive cells. A message between two of them goes through the worker's
//! own queue; all others travel over channels, in batches.

use std::sync::Arc;
use std::vec;

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::crew::{Crew, Reports};
use super::driver::Post;
use super::{Clock, Envelope, Error, Tap, mailbox};
use crate::life::{Grid, World};
use crate::protocol::{Address, Cell, CellId};

/// Below this share, waiting for another worker costs more than it saves.
pub(super) const CELLS_WORTH_A_WORKER: usize = 128;
/// Small enough that the coordinator and the workers overlap, large enough to hide the channel's cost.
const BATCH: usize = 100;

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
    #[inline(always)]
    fn push(&mut self, envelope: Envelope) {
        let worker = envelope.recipient() / self.cells_each;
        self.batches[worker].push(envelope);
        if self.batches[worker].len() == BATCH {
            mailbox::send(
                &self.inboxes[worker],
                Mail::Batch(fresh(&mut self.batches[worker])),
            );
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
    /// The number of the first of `cells`.
    first: usize,
    cells: Vec<(Cell, Clock)>,
    /// Letters between our own cells.
    local: Batch,
    others: Dispatch,
    answers: Batch,
    outbox: Vec<crate::protocol::Letter>,
    tap: Arc<Tap>,
}

impl Worker {
    fn run(mut self, inbox: &Receiver<Mail>, coordinator: &Reports<Batch>) -> Result<(), Error> {
        let mut round = Vec::new();
        while let Some(Mail::Batch(batch)) = mailbox::receive(inbox, mailbox::WORKER_YIELDS) {
            self.deliver(&batch)?;
            // First, so that other workers need not wait for our own cells.
            self.others.flush();
            while !self.local.is_empty() {
                std::mem::swap(&mut round, &mut self.local);
                self.deliver(&round)?;
                round.clear();
            }
            self.others.flush();
            if !self.answers.is_empty() {
                coordinator.send(fresh(&mut self.answers));
            }
        }
        Ok(())
    }

    fn deliver(&mut self, batch: &[Envelope]) -> Result<(), Error> {
        let Worker {
            first,
            cells,
            local,
            others,
            answers,
            outbox,
            tap,
        } = self;
        let (ours, tap) = (*first..*first + cells.len(), &**tap);
        for envelope in batch {
            let (cell, clock) = &mut cells[envelope.recipient() - ours.start];
            let letter = tap.received(clock, *envelope);
            let outcome = cell.handle(letter, outbox);
            outbox.drain(..).for_each(|reply| {
                let envelope = tap.sending(clock, reply);
                match reply.to {
                    Address::Cell(id) if ours.contains(&id.index()) => local.push(envelope),
                    Address::Cell(_) => others.push(envelope),
                    Address::Coordinator => answers.push(envelope),
                }
            });
            outcome.map_err(|error| Error::protocol(&tap.name(letter.to), error))?;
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
    pub fn spawn(
        board: &Grid,
        world: &World,
        workers: usize,
        tap: &Arc<Tap>,
    ) -> Result<Pool, Error> {
        let cells = board.size().cells();
        let cells_each = cells.div_ceil(workers);
        let workers = cells.div_ceil(cells_each);
        // Unbounded, since the barriers already bound what is in flight.
        let (inboxes, receivers): (Vec<_>, Vec<_>) = (0..workers).map(|_| unbounded()).unzip();
        let mut pool = Pool {
            workers: Dispatch {
                inboxes,
                batches: vec![Vec::new(); workers],
                cells_each,
            },
            answers: Vec::new().into_iter(),
            crew: Crew::with_inbox(workers, unbounded(), tap.clone()),
        };
        for (number, inbox) in receivers.into_iter().enumerate() {
            let ids = number * cells_each..cells.min((number + 1) * cells_each);
            let worker = Worker {
                first: ids.start,
                cells: ids
                    .map(|id| (Cell::new(CellId::new(id), board, world), Clock::default()))
                    .collect(),
                local: Vec::new(),
                others: pool.workers.clone(),
                answers: Vec::new(),
                outbox: Vec::new(),
                tap: tap.clone(),
            };
            pool.crew
                .spawn(&format!("worker-{number}"), move |coordinator| {
                    worker.run(&inbox, coordinator)
                })?;
        }
        Ok(pool)
    }
}

impl Post for Pool {
    #[inline]
    fn send(&mut self, order: Envelope) {
        self.workers.push(order);
    }

    fn flush(&mut self) {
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
