//! A thread and a mailbox for each cell of `barrier-free`, and the coordinator's end of them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crossbeam_utils::CachePadded;

use super::wait::Waiter;
use super::{Capacity, Endpoint, Error, Supervision, ThreadGroup};
use crate::life::State;
use crate::observe::{Actor, Clock, Observer, Passage};
use crate::protocol::free::{FREE_INBOX_CAPACITY, FreeLetter, FreeMessage};
use crate::protocol::{Address, CellId};

/// A letter, with its sender's Lamport time.
struct Envelope {
    letter: FreeLetter,
    sent_at: u64,
}

/// An actor's way past the observer.
struct Stamps {
    observer: Arc<Observer>,
    clock: Clock,
}

impl Stamps {
    fn new(observer: &Arc<Observer>) -> Stamps {
        Stamps {
            observer: observer.clone(),
            clock: Clock::default(),
        }
    }

    fn seal(&mut self, letter: FreeLetter) -> Envelope {
        let sent_at = match self.observer.is_watching() {
            true => self
                .observer
                .see_send(&mut self.clock, Passage::from(&letter)),
            false => 0,
        };
        Envelope { letter, sent_at }
    }

    fn open(&mut self, Envelope { letter, sent_at }: Envelope) -> FreeLetter {
        if self.observer.is_watching() {
            self.observer
                .see_receive(&mut self.clock, Passage::from(&letter), sent_at);
        }
        letter
    }
}

/// By cell: the last generation for which it has told all its neighbours its state.
type Progress = Arc<[CachePadded<AtomicU64>]>;

pub(crate) struct FreeMailbox {
    cell: usize,
    endpoint: Endpoint<Envelope, Envelope>,
    stamps: Stamps,
    progress: Progress,
}

impl FreeMailbox {
    /// Waits for the next letter. `None` when it is time to stop.
    pub fn receive(&mut self) -> Option<FreeLetter> {
        let envelope = self.endpoint.receive(Waiter::Cell)?;
        self.endpoint.count_work(1);
        Some(self.stamps.open(envelope))
    }

    /// Empties `outbox`.
    pub fn send_all(&mut self, outbox: &mut Vec<FreeLetter>) {
        let Some(generation) = outbox.last().map(|letter| letter.generation) else {
            return;
        };
        for mut letter in outbox.drain(..) {
            if let Address::Cell(id) = letter.to {
                self.endpoint.send(id.index(), self.stamps.seal(letter));
            } else {
                self.lie_if_told_to(&mut letter);
                self.endpoint.report(self.stamps.seal(letter));
            }
        }
        self.progress[self.cell].store(generation, Relaxed);
    }

    fn lie_if_told_to(&self, answer: &mut FreeLetter) {
        if let FreeMessage::Done { states } = &mut answer.message {
            for (state, generation) in states.iter_mut().rev().zip((1..=answer.generation).rev()) {
                *state = self
                    .stamps
                    .observer
                    .trouble
                    .reported(self.cell, generation, *state);
            }
        }
    }
}

pub(crate) struct FreeThreads {
    group: ThreadGroup<Envelope, Envelope>,
    stamps: Stamps,
    progress: Progress,
    answers_received: u64,
}

impl FreeThreads {
    pub fn new(cells: usize, supervision: &Supervision) -> FreeThreads {
        FreeThreads {
            group: ThreadGroup::new(cells, Capacity::Bounded(FREE_INBOX_CAPACITY), supervision),
            stamps: Stamps::new(&supervision.observer),
            progress: (0..cells).map(|_| CachePadded::default()).collect(),
            answers_received: 0,
        }
    }

    /// Call this for each cell in turn. The thread is named after the cell.
    pub fn spawn(
        &mut self,
        id: CellId,
        work: impl FnOnce(FreeMailbox) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let cell = id.index();
        let stamps = Stamps::new(&self.stamps.observer);
        let progress = self.progress.clone();
        let name = self.name(cell).to_string();
        self.group.spawn(name, move |endpoint| {
            work(FreeMailbox {
                cell,
                endpoint,
                stamps,
                progress,
            })
        })
    }

    /// Sends each cell its order, and waits until all are done. Gives their states, by cell.
    pub fn carry_out(&mut self, orders: Vec<FreeLetter>) -> Result<Vec<Vec<State>>, Error> {
        let mut histories = vec![Vec::new(); orders.len()];
        for (order, progress) in orders.iter().zip(self.progress.iter()) {
            progress.store(order.generation - 1, Relaxed);
        }
        for (cell, order) in orders.into_iter().enumerate() {
            self.group.send(cell, self.stamps.seal(order));
        }
        for _ in 0..histories.len() {
            let report = self.group.next_report_of_round();
            let (cell, answer) = report.map_err(|error| self.naming_the_last(error, &histories))?;
            if let FreeMessage::Done { states } = self.stamps.open(answer).message {
                histories[cell] = states;
            }
            self.answers_received += 1;
        }
        Ok(histories)
    }

    /// In a stall, no cell can finish. Those to blame are the ones furthest behind.
    fn naming_the_last(&self, error: Error, histories: &[Vec<State>]) -> Error {
        let unfinished = (0..histories.len()).filter(|&cell| histories[cell].is_empty());
        let reached = |cell: usize| self.progress[cell].load(Relaxed);
        let least = unfinished.clone().map(reached).min().unwrap_or(0);
        let last = unfinished.filter(|&cell| reached(cell) == least);
        error.naming_the_silent(
            least.saturating_add(1),
            "count",
            last.map(|cell| self.name(cell)),
        )
    }

    fn name(&self, cell: usize) -> Actor {
        Actor::at(Address::cell(cell), self.stamps.observer.tracer.size())
    }

    /// The coordinator's, for its own events.
    pub fn clock(&mut self) -> &mut Clock {
        &mut self.stamps.clock
    }

    /// By the cells and the coordinator, so far.
    pub fn messages_received(&self) -> u64 {
        self.group.work_done() + self.answers_received
    }
}
