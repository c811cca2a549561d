//! The `pool` engine: the same cells and messages as `actors`, on a few threads.
//!
//! Each worker owns a run of consecutive cells. A message between two of them goes through the
//! worker's own queue; all others travel over channels, in batches.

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
        let mut among_ourselves = Batch::new();
        while let Some(batch) = self.endpoint.receive(Waiter::Worker) {
            self.deliver(&batch)?;
            while !self.router.local.is_empty() {
                mem::swap(&mut among_ourselves, &mut self.router.local);
                self.deliver(&among_ourselves)?;
                among_ourselves.clear();
            }
            if !self.router.answers.is_empty() {
                self.endpoint.report(take(&mut self.router.answers));
            }
        }
        Ok(())
    }

    fn deliver(&mut self, batch: &[Envelope]) -> Result<(), Error> {
        self.endpoint.count_work(batch.len());
        if self.observer.is_watching() {
            self.deliver_watched(batch)?;
        } else {
            self.deliver_unwatched(batch)?;
        }
        // At once, so that other workers need not wait for our own cells.
        for (worker, batch) in self.router.remote.iter_mut().enumerate() {
            if !batch.is_empty() {
                self.endpoint.send(worker, take(batch));
            }
        }
        Ok(())
    }

    /// A trace shows each reply right after its cause.
    fn deliver_watched(&mut self, batch: &[Envelope]) -> Result<(), Error> {
        for envelope in batch {
            let resident = &mut self.residents[self.router.place_of(envelope.letter.to)];
            self.observer.received(&mut resident.clock, envelope);
            resident.cell.handle(envelope.letter, &mut self.outbox)?;
            for mut reply in self.outbox.drain(..).map(Envelope::new) {
                self.observer.sending(&mut resident.clock, &mut reply);
                self.router.sort(reply);
            }
        }
        Ok(())
    }

    /// The same messages, sorted in bulk, which is faster.
    fn deliver_unwatched(&mut self, batch: &[Envelope]) -> Result<(), Error> {
        for chunk in batch.chunks(BATCH) {
            for envelope in chunk {
                let resident = &mut self.residents[self.router.place_of(envelope.letter.to)];
                resident.cell.handle(envelope.letter, &mut self.outbox)?;
            }
            for &reply in &self.outbox {
                self.router.sort(Envelope::new(reply));
            }
            self.outbox.clear();
        }
        Ok(())
    }
}

/// A worker's replies, sorted by where they go.
struct Router {
    ours: Range<usize>,
    cells_each: usize,
    local: Batch,
    /// By worker.
    remote: Vec<Batch>,
    answers: Batch,
}

impl Router {
    fn new(ours: Range<usize>, cells_each: usize, workers: usize) -> Router {
        Router {
            ours,
            cells_each,
            local: Batch::new(),
            remote: vec![Batch::new(); workers],
            answers: Batch::new(),
        }
    }

    /// Among our own cells.
    fn place_of(&self, cell: Address) -> usize {
        match cell {
            Address::Cell(id) => id.index() - self.ours.start,
            Address::Coordinator => unreachable!("the coordinator has a mailbox of its own"),
        }
    }

    fn sort(&mut self, reply: Envelope) {
        let batch = match reply.letter.to {
            Address::Cell(id) if self.ours.contains(&id.index()) => &mut self.local,
            Address::Cell(id) => &mut self.remote[id.index() / self.cells_each],
            Address::Coordinator => &mut self.answers,
        };
        batch.push(reply);
    }
}

/// Takes a batch, and leaves room for the next.
fn take(batch: &mut Batch) -> Batch {
    mem::replace(batch, Vec::with_capacity(BATCH))
}
