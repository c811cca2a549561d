//! The `pool` engine: the same cells and messages as `actors`, on a few threads.
//!
//! Each worker owns a run of consecutive cells. A message between two of them goes through the
//! worker's own queue; all others travel over channels, in batches.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use crate::life::{Grid, World};
use crate::observe::{Clock, Envelope, Observer};
use crate::protocol::{Address, Cell, CellId, Letter, Outbox};
use crate::runtime::wait::Waiter;
use crate::runtime::{Capacity, Endpoint, Error, Supervision, ThreadGroup, Transport};

/// Below this share, waiting for another worker costs more than it saves.
pub(super) const CELLS_WORTH_A_WORKER: usize = 128;
/// Small enough that the coordinator and the workers overlap, large enough to hide the channel.
const BATCH: usize = 100;
/// So few letters that all their replies stay in the fastest cache.
const IN_CACHE: usize = 20;

type Batch = Vec<Envelope>;

pub(super) struct Pool {
    workers: ThreadGroup<Batch, Batch>,
    /// By worker.
    shares: Vec<Range<usize>>,
    observer: Arc<Observer>,
}

impl Pool {
    pub fn spawn(
        board: &Grid,
        world: &World,
        most_workers: usize,
        supervision: &Supervision,
    ) -> Result<Pool, Error> {
        let cells = board.size().cells();
        let cells_each = cells.div_ceil(most_workers);
        let firsts = (0..cells).step_by(cells_each);
        let shares: Vec<_> = firsts
            .map(|first| first..cells.min(first + cells_each))
            .collect();
        // The barriers already bound what is in flight.
        let mut workers = ThreadGroup::new(shares.len(), Capacity::Unbounded, supervision);
        for (number, share) in shares.iter().enumerate() {
            let resident = |index| Resident {
                cell: Cell::new(CellId::new(index), board, world),
                clock: Clock::default(),
            };
            let residents = share.clone().map(resident).collect();
            let router = Router::new(share.clone(), cells_each, shares.len());
            let observer = supervision.observer.clone();
            workers.spawn(format!("worker-{number}"), |endpoint| {
                Worker {
                    residents,
                    outbox: Outbox::new(),
                    replies: Outbox::new(),
                    router,
                    observer,
                    endpoint,
                }
                .run()
            })?;
        }
        Ok(Pool {
            workers,
            shares,
            observer: supervision.observer.clone(),
        })
    }
}

impl Transport for Pool {
    fn send(&mut self, orders: &[Letter], clock: &mut Clock) {
        for (worker, share) in self.shares.iter().enumerate() {
            for chunk in orders[share.clone()].chunks(BATCH) {
                let mut batch: Batch = chunk.iter().copied().map(Envelope::new).collect();
                for envelope in &mut batch {
                    self.observer.sending(clock, envelope);
                }
                self.workers.send(worker, batch);
            }
        }
    }

    fn receive(&mut self, answers: &mut Vec<Envelope>) -> Result<(), Error> {
        let (_, batch) = self.workers.next_report()?;
        *answers = batch;
        Ok(())
    }

    fn threads(&self) -> usize {
        self.workers.size()
    }

    fn messages_received(&self) -> u64 {
        self.workers.work_done()
    }
}

struct Worker {
    residents: Vec<Resident>,
    outbox: Outbox,
    /// The outbox of the round before, while it is being delivered.
    replies: Outbox,
    router: Router,
    observer: Arc<Observer>,
    endpoint: Endpoint<Batch, Batch>,
}

struct Resident {
    cell: Cell,
    clock: Clock,
}

impl Worker {
    fn run(mut self) -> Result<(), Error> {
        while let Some(batch) = self.endpoint.receive(Waiter::Worker) {
            if self.observer.is_watching() {
                self.deliver_watched(batch)?;
            } else {
                batch
                    .chunks(IN_CACHE)
                    .try_for_each(|few| self.deliver(few))?;
            }
            self.router.send_all(&self.endpoint);
        }
        Ok(())
    }

    /// The batch, and then all that our own cells say to each other because of it.
    fn deliver(&mut self, batch: &[Envelope]) -> Result<(), Error> {
        let mut delivered = batch.len();
        for envelope in batch {
            let place = self
                .router
                .place_of(envelope.letter.to)
                .expect("it is ours");
            let cell = &mut self.residents[place].cell;
            cell.handle(envelope.letter, &mut self.outbox)?;
        }
        while !self.outbox.is_empty() {
            mem::swap(&mut self.replies, &mut self.outbox);
            for &letter in &self.replies {
                if let Some(place) = self.router.place_of(letter.to) {
                    self.residents[place]
                        .cell
                        .handle(letter, &mut self.outbox)?;
                    delivered += 1;
                } else {
                    self.router.hold(Envelope::new(letter));
                }
            }
            self.replies.clear();
        }
        self.endpoint.count_work(delivered);
        Ok(())
    }

    /// The same, but slower: even a letter between our own cells has an envelope, and is seen.
    fn deliver_watched(&mut self, batch: Batch) -> Result<(), Error> {
        let mut queue = VecDeque::from(batch);
        while let Some(envelope) = queue.pop_front() {
            let place = self
                .router
                .place_of(envelope.letter.to)
                .expect("it is ours");
            let Resident { cell, clock } = &mut self.residents[place];
            self.endpoint.count_work(1);
            self.observer.received(clock, &envelope);
            cell.handle(envelope.letter, &mut self.outbox)?;
            for mut reply in self.outbox.drain(..).map(Envelope::new) {
                self.observer.sending(clock, &mut reply);
                match self.router.place_of(reply.letter.to) {
                    Some(_) => queue.push_back(reply),
                    None => self.router.hold(reply),
                }
            }
        }
        Ok(())
    }
}

/// Gathers what a worker's cells say to other threads.
struct Router {
    ours: Range<usize>,
    cells_each: usize,
    /// By worker.
    for_workers: Vec<Batch>,
    for_coordinator: Batch,
}

impl Router {
    fn new(ours: Range<usize>, cells_each: usize, workers: usize) -> Router {
        Router {
            ours,
            cells_each,
            for_workers: vec![Batch::new(); workers],
            for_coordinator: Batch::new(),
        }
    }

    /// Among our own cells, if it is one.
    fn place_of(&self, actor: Address) -> Option<usize> {
        match actor {
            Address::Cell(id) if self.ours.contains(&id.index()) => {
                Some(id.index() - self.ours.start)
            }
            _ => None,
        }
    }

    #[inline]
    fn hold(&mut self, envelope: Envelope) {
        let batch = match envelope.letter.to {
            Address::Cell(id) => &mut self.for_workers[id.index() / self.cells_each],
            Address::Coordinator => &mut self.for_coordinator,
        };
        batch.push(envelope);
    }

    fn send_all(&mut self, endpoint: &Endpoint<Batch, Batch>) {
        for (worker, batch) in self.for_workers.iter_mut().enumerate() {
            if !batch.is_empty() {
                endpoint.send(worker, take(batch));
            }
        }
        if !self.for_coordinator.is_empty() {
            endpoint.report(take(&mut self.for_coordinator));
        }
    }
}

/// Takes a batch, and leaves room for another like it.
fn take(batch: &mut Batch) -> Batch {
    mem::replace(batch, Vec::with_capacity(batch.len()))
}
