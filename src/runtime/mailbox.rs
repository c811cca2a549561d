//! What an actor sends and receives through. It hides the clock, the tracing, the routing and the
//! waiting.

use std::sync::Arc;

use super::wait::Waiter;
use super::{Endpoint, Error};
use crate::life::Grid;
use crate::observe::{Clock, Envelope, Observer, Stopwatch};
use crate::protocol::{Address, Edits, Letter, Outbox, Stage};

/// For a cell that has a thread of its own.
pub(crate) struct CellMailbox {
    endpoint: Endpoint<Envelope, Envelope>,
    observer: Arc<Observer>,
    clock: Clock,
}

impl CellMailbox {
    pub(super) fn new(endpoint: Endpoint<Envelope, Envelope>, observer: Arc<Observer>) -> Self {
        CellMailbox {
            endpoint,
            observer,
            clock: Clock::default(),
        }
    }

    /// Waits for the next letter. `None` when it is time to stop.
    pub fn receive(&mut self) -> Option<Letter> {
        let envelope = self.endpoint.receive(Waiter::Cell)?;
        self.endpoint.count_work(1);
        self.observer.received(&mut self.clock, &envelope);
        Some(envelope.letter)
    }

    /// Empties `outbox`.
    pub fn send_all(&mut self, outbox: &mut Outbox) {
        for letter in outbox.drain(..) {
            let mut envelope = Envelope::new(letter);
            self.observer.sending(&mut self.clock, &mut envelope);
            match letter.to {
                Address::Cell(id) => self.endpoint.send(id.index(), envelope),
                Address::Coordinator => self.endpoint.report(envelope),
            }
        }
    }
}

/// How the coordinator's orders reach the cells, and their answers come back.
pub(crate) trait Transport: Send {
    /// There is an order for each cell, by number. Each gets the time of `clock` as it leaves.
    fn send(&mut self, orders: &[Letter], clock: &mut Clock);

    /// Waits for at least one answer, and puts those that it has in the empty `answers`.
    fn receive(&mut self, answers: &mut Vec<Envelope>) -> Result<(), Error>;

    fn threads(&self) -> usize;

    /// By all the cells, so far.
    fn messages_received(&self) -> u64;
}

pub(crate) struct CoordinatorMailbox {
    transport: Box<dyn Transport>,
    observer: Arc<Observer>,
    clock: Clock,
    /// The transport's last answers, of which `read` have been handed on.
    answers: Vec<Envelope>,
    read: usize,
    answers_received: u64,
    /// Of the phase under way.
    stopwatch: Option<Stopwatch>,
    /// They go out with the next orders.
    pub edits: Option<Edits>,
}

impl CoordinatorMailbox {
    pub fn new(transport: Box<dyn Transport>, observer: Arc<Observer>) -> CoordinatorMailbox {
        CoordinatorMailbox {
            transport,
            observer,
            clock: Clock::default(),
            answers: Vec::new(),
            read: 0,
            answers_received: 0,
            stopwatch: None,
            edits: None,
        }
    }

    /// Empties `outbox`.
    pub fn send_all(&mut self, outbox: &mut Outbox) {
        if let Some(edits) = self.edits.take() {
            edits.attach_to(outbox);
        }
        self.transport.send(outbox, &mut self.clock);
        outbox.clear();
        if let Some(stopwatch) = &mut self.stopwatch {
            self.observer.tracer.orders_sent(stopwatch);
        }
    }

    /// Waits for a cell's answer. An error if a thread has died, or the watchdog gave up.
    #[inline]
    pub fn receive(&mut self) -> Result<Letter, Error> {
        if self.read == self.answers.len() {
            self.answers.clear();
            self.read = 0;
            self.transport.receive(&mut self.answers)?;
        }
        let envelope = &self.answers[self.read];
        self.read += 1;
        self.answers_received += 1;
        self.observer.received(&mut self.clock, envelope);
        Ok(envelope.letter)
    }

    pub fn trace_phase(&mut self, stage: Stage, board: &Grid) {
        let tracer = &self.observer.tracer;
        self.stopwatch = Some(tracer.phase_begins(&mut self.clock, stage, board));
    }

    pub fn trace_barrier(&mut self, board: &Grid) {
        if let Some(mut stopwatch) = self.stopwatch.take()
            && let Some(last) = self.answers.last()
        {
            stopwatch.last = last.letter.from;
            self.observer
                .tracer
                .barrier_opens(&mut self.clock, &stopwatch, board);
        }
    }

    pub fn threads(&self) -> usize {
        self.transport.threads()
    }

    /// By the cells and the coordinator, so far.
    pub fn messages_received(&self) -> u64 {
        self.transport.messages_received() + self.answers_received
    }
}
