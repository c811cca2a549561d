//! The `pool` engine: the same cells and messages as `actors`, on a few threads.
//!
//! Each worker owns a run of consecutive cells. A message between two of them goes through the
//! worker's own queue; all others travel over channels, in batches.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use crate::life::{Grid, World};
use crate::simulator::observe::{Clock, Envelope, MessageTap};
use crate::simulator::protocol::{Address, Cell, CellId, Letter, Outbox};
use crate::simulator::runtime::wait::Waiter;
use crate::simulator::runtime::{Capacity, Endpoint, Error, Supervision, ThreadGroup, Transport};

/// With fewer cells for each worker, waiting for another worker costs more than it saves.
pub(super) const CELLS_WORTH_A_WORKER: usize = 128;
/// The letters in one batch: few enough that the coordinator and the workers overlap, and enough to hide
/// the cost of the channel.
const BATCH: usize = 100;
/// Letters are delivered this many at a time, so that their replies stay in the fastest cache.
const IN_CACHE: usize = 20;

type Batch = Vec<Envelope>;

pub(super) struct Pool {
    workers: ThreadGroup<Batch, Batch>,
    /// The numbers of each worker's cells.
    shares: Vec<Range<usize>>,
    tap: Arc<MessageTap>,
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
        // The inboxes need no limit, since the barriers limit how many letters can be on their way.
        let mut workers = ThreadGroup::new(shares.len(), Capacity::Unbounded, supervision);
        for (number, share) in shares.iter().enumerate() {
            let resident = |index| Resident {
                cell: Cell::new(CellId::new(index), board, world),
                clock: Clock::default(),
            };
            let residents = share.clone().map(resident).collect();
            let router = Router::new(share.clone(), cells_each, shares.len());
            let tap = supervision.tap.clone();
            workers.spawn(format!("worker-{number}"), share.clone(), |endpoint| {
                PoolWorker {
                    residents,
                    replies: Replies::default(),
                    router,
                    is_tapped: false,
                    tap,
                    endpoint,
                }
                .run()
            })?;
        }
        Ok(Pool {
            workers,
            shares,
            tap: supervision.tap.clone(),
        })
    }
}

impl Transport for Pool {
    fn send(&mut self, orders: &[Letter], clock: &mut Clock) {
        for (worker, share) in self.shares.iter().enumerate() {
            for chunk in orders[share.clone()].chunks(BATCH) {
                let unstamped = |&letter| Envelope { letter, sent_at: 0 };
                let mut batch: Batch = chunk.iter().map(unstamped).collect();
                if self.tap.is_active() {
                    for order in &mut batch {
                        order.sent_at = self.tap.see_send(clock, &mut order.letter);
                    }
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

struct PoolWorker {
    residents: Vec<Resident>,
    /// The letters that this worker's cells have sent, and that are not yet delivered.
    replies: Replies,
    router: Router,
    tap: Arc<MessageTap>,
    /// A copy of `tap.is_active()`, which is asked for every letter.
    is_tapped: bool,
    endpoint: Endpoint<Batch, Batch>,
}

struct Resident {
    cell: Cell,
    clock: Clock,
}

/// Letters without envelopes, which halves the copying in a run that is not traced.
#[derive(Default)]
struct Replies {
    letters: Outbox,
    /// The Lamport time of each letter. This stays empty unless the tap is active.
    send_times: Vec<u64>,
}

impl PoolWorker {
    fn run(mut self) -> Result<(), Error> {
        let mut spare = Replies::default();
        while let Some(batch) = self.endpoint.receive(Waiter::Worker) {
            self.is_tapped = self.tap.is_active();
            for few in batch.chunks(IN_CACHE) {
                self.deliver(few, &mut spare)?;
            }
            self.router.send_all(&self.endpoint);
        }
        Ok(())
    }

    /// Delivers the envelopes, and then every letter that this worker's cells send each other as a
    /// result. `round` is an empty buffer, which is passed in so that it need not be allocated each
    /// time.
    fn deliver(&mut self, envelopes: &[Envelope], round: &mut Replies) -> Result<(), Error> {
        let mut delivered = 0;
        for envelope in envelopes {
            delivered += self.route(&envelope.letter, || envelope.sent_at)?;
        }
        while !self.replies.letters.is_empty() {
            mem::swap(round, &mut self.replies);
            for (number, letter) in round.letters.iter().enumerate() {
                let sent_at = || round.send_times.get(number).copied().unwrap_or(0);
                delivered += self.route(letter, sent_at)?;
            }
            round.letters.clear();
            round.send_times.clear();
        }
        self.endpoint.count_work(delivered);
        Ok(())
    }

    /// Hands a letter to its cell, or holds it for another thread. Returns the number of letters handed
    /// over: 1 or 0.
    #[inline(always)]
    fn route(&mut self, letter: &Letter, sent_at: impl Fn() -> u64) -> Result<usize, Error> {
        let Some(place) = self.router.place_of(letter.to) else {
            let (letter, sent_at) = (*letter, sent_at());
            self.router.hold(Envelope { letter, sent_at });
            return Ok(0);
        };
        let Resident { cell, clock } = &mut self.residents[place];
        if self.is_tapped {
            self.tap.see_receive(clock, letter, sent_at());
        }
        cell.handle(*letter, &mut self.replies.letters)?;
        if self.is_tapped {
            self.replies.stamp_new(&self.tap, clock);
        }
        Ok(1)
    }
}

impl Replies {
    /// Shows the tap the letters that a cell has just added.
    #[cold]
    fn stamp_new(&mut self, tap: &MessageTap, clock: &mut Clock) {
        for letter in &mut self.letters[self.send_times.len()..] {
            self.send_times.push(tap.see_send(clock, letter));
        }
    }
}

/// Gathers the letters that a worker's cells send to other threads.
struct Router {
    ours: Range<usize>,
    cells_each: usize,
    /// One batch for each worker.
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

    /// The index of `actor` among this worker's cells, if it is one of them.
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

/// Takes the batch, and leaves an empty one with the same capacity.
fn take(batch: &mut Batch) -> Batch {
    mem::replace(batch, Vec::with_capacity(batch.len()))
}
