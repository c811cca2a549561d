//! Mailboxes, through which actors send and receive. A mailbox hides the clock, the tracing, the
//! routing and the waiting. `L` is the type of letter: `Letter`, or `FreeLetter` on `barrier-free`.

use std::sync::Arc;

use super::wait::Waiter;
use super::{Endpoint, Error};
use crate::life::Grid;
use crate::simulator::observe::{Clock, Envelope, Mail, MessageTap, Stopwatch};
use crate::simulator::protocol::{Address, Edits, Letter, Outbox, Stage};

/// The mailbox of a cell that has a thread of its own.
pub(crate) struct CellMailbox<L = Letter> {
    endpoint: Endpoint<Envelope<L>, Envelope<L>>,
    tap: Arc<MessageTap>,
    clock: Clock,
}

impl<L: Mail> CellMailbox<L> {
    pub(super) fn new(endpoint: Endpoint<Envelope<L>, Envelope<L>>, tap: Arc<MessageTap>) -> Self {
        CellMailbox {
            endpoint,
            tap,
            clock: Clock::default(),
        }
    }

    /// Waits for the next letter. `None` when it is time to stop.
    pub fn receive(&mut self) -> Option<L> {
        let envelope = self.endpoint.receive(Waiter::Cell)?;
        self.endpoint.count_work(1);
        self.tap.received(&mut self.clock, &envelope);
        Some(envelope.letter)
    }

    /// Sends every letter in `outbox`, and leaves it empty.
    pub fn send_all(&mut self, outbox: &mut Vec<L>) {
        for letter in outbox.drain(..) {
            let envelope = self.tap.seal(&mut self.clock, letter);
            match envelope.letter.receiver() {
                Address::Cell(id) => self.endpoint.send(id.index(), envelope),
                Address::Coordinator => self.endpoint.report(envelope),
            }
        }
    }
}

/// How the coordinator's orders reach the cells, and their answers come back.
pub(crate) trait Transport<L = Letter>: Send {
    /// `orders` has one letter for each cell, in the order of the cells' numbers.
    fn send(&mut self, orders: &[L], clock: &mut Clock);

    /// Waits for at least one answer, and puts all that have come in the empty `answers`.
    fn receive(&mut self, answers: &mut Vec<Envelope<L>>) -> Result<(), Error>;

    fn threads(&self) -> usize;

    /// How many messages the cells have received so far.
    fn messages_received(&self) -> u64;
}

pub(crate) struct CoordinatorMailbox<L = Letter> {
    transport: Box<dyn Transport<L>>,
    tap: Arc<MessageTap>,
    pub clock: Clock,
    /// The latest answers from the transport. The first `read` of them have been handed on.
    answers: Vec<Envelope<L>>,
    read: usize,
    answers_received: u64,
    /// Times the current phase.
    stopwatch: Option<Stopwatch>,
    /// The user's changes to the board. They go out with the next `Count`.
    pub edits: Option<Edits>,
}

impl<L: Mail> CoordinatorMailbox<L> {
    pub fn new(transport: impl Transport<L> + 'static, tap: Arc<MessageTap>) -> Self {
        CoordinatorMailbox {
            transport: Box::new(transport),
            tap,
            clock: Clock::default(),
            answers: Vec::new(),
            read: 0,
            answers_received: 0,
            stopwatch: None,
            edits: None,
        }
    }

    pub fn send_orders(&mut self, orders: &[L]) {
        self.transport.send(orders, &mut self.clock);
    }

    /// Waits for a cell's answer. An error if a thread has died, or the watchdog gave up.
    #[inline]
    pub fn receive(&mut self) -> Result<L, Error> {
        if self.read == self.answers.len() {
            self.answers.clear();
            self.read = 0;
            self.transport.receive(&mut self.answers)?;
        }
        let envelope = &self.answers[self.read];
        self.read += 1;
        self.answers_received += 1;
        self.tap.received(&mut self.clock, envelope);
        Ok(envelope.letter.clone())
    }

    pub fn threads(&self) -> usize {
        self.transport.threads()
    }

    /// How many messages the cells and the coordinator have received so far.
    pub fn messages_received(&self) -> u64 {
        self.transport.messages_received() + self.answers_received
    }
}

/// Methods for the protocol that has phases.
impl CoordinatorMailbox<Letter> {
    /// Sends the orders of one phase, and empties `outbox`.
    pub fn send_all(&mut self, outbox: &mut Outbox) {
        if let Some(edits) = self.edits.take() {
            edits.attach_to(outbox);
        }
        self.send_orders(outbox);
        outbox.clear();
        if let Some(stopwatch) = &mut self.stopwatch {
            self.tap.tracer.orders_sent(stopwatch);
        }
    }

    pub fn trace_phase(&mut self, stage: Stage, board: &Grid) {
        let tracer = &self.tap.tracer;
        self.stopwatch = Some(tracer.phase_begins(&mut self.clock, stage, board));
    }

    pub fn trace_barrier(&mut self, board: &Grid) {
        if let Some(mut stopwatch) = self.stopwatch.take()
            && let Some(last) = self.answers.last()
        {
            stopwatch.last = last.letter.from;
            let tracer = &self.tap.tracer;
            tracer.barrier_opens(&mut self.clock, &stopwatch, board);
        }
    }
}
