//! The tap, which every driver calls at each send and receive.
//!
//! Ids, clocks, trace filters, jitter and test faults all live here, so that the state machines and
//! the wiring need not know of them. With all of them off, the tap only counts.

mod options;
mod phases;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tracing::Level;
use tracing::level_filters::LevelFilter;

pub(crate) use self::options::{TapOptions, TraceFilter};
pub(crate) use self::phases::PhaseWatch;
use super::fault::{Fault, FaultKind, jitter};
use crate::life::{Size, State};
use crate::observe::{Actor, Event, Moment, Transfer};
use crate::protocol::{Address, Letter, Message};

pub(crate) const IDS_PER_CELL: u64 = 12;

/// A letter with the tap's marks on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Envelope {
    pub letter: Letter,
    /// The sender's Lamport time and, in the low byte of an answer to the coordinator, how many messages
    /// the cell has received since its last answer. One word, to keep an envelope at half a cache line.
    marks: u64,
}

impl Envelope {
    /// The number of the cell that it is for.
    pub(super) fn recipient(&self) -> usize {
        match self.letter.to {
            Address::Cell(id) => id.index(),
            Address::Coordinator => unreachable!("the coordinator has an inbox of its own"),
        }
    }

    /// Summed over all answers, this counts every message with no counter shared between threads.
    pub(super) fn messages_accounted_for(&self) -> u64 {
        (self.marks & 0xff) + 1
    }
}

/// One actor's share of the tap.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clock {
    lamport: u64,
    received: u8,
}

impl Clock {
    fn tick(&mut self) -> u64 {
        self.lamport += 1;
        self.lamport
    }
}

pub(crate) struct Tap {
    size: Size,
    options: TapOptions,
    traces_phases: bool,
    traces_messages: bool,
    /// Whether a send or a receive needs more than counting.
    is_busy: bool,
    started: Instant,
    /// Replaces the real time in the labs.
    simulated_ns: Option<AtomicU64>,
    /// Message events begun and ended. Kept only for the watchdog.
    events: [AtomicU64; 2],
}

impl Tap {
    /// Asks once what the subscriber wants, since an event that is never built costs nothing.
    pub fn new(size: Size, options: TapOptions) -> Tap {
        let wants = |level: Level| !options.silent && level <= LevelFilter::current();
        let (traces_phases, traces_messages) = (wants(Level::DEBUG), wants(Level::TRACE));
        let is_busy = traces_messages || options.jitter.is_some() || options.fault.is_some();
        let (started, events) = (Instant::now(), Default::default());
        Tap {
            size,
            options,
            traces_phases,
            traces_messages,
            is_busy,
            started,
            simulated_ns: None,
            events,
        }
    }

    pub fn name(&self, actor: Address) -> arrayvec::ArrayString<48> {
        Actor::at(actor, self.size).name()
    }

    /// Call this before the send, so that no receive is ever logged before its send.
    #[inline(always)]
    pub fn sending(&self, clock: &mut Clock, letter: Letter) -> Envelope {
        let received = if letter.to == Address::Coordinator {
            std::mem::take(&mut clock.received)
        } else {
            0
        };
        let mut marks = received.into();
        if self.is_busy {
            let Letter {
                from,
                to,
                generation,
                message,
            } = letter;
            self.observe(true, clock.tick(), (from, to), generation, message);
            marks |= clock.lamport << 8;
        }
        Envelope { letter, marks }
    }

    #[inline(always)]
    pub fn received(&self, clock: &mut Clock, envelope: Envelope) -> Letter {
        let Letter {
            from,
            to,
            generation,
            mut message,
        } = envelope.letter;
        clock.received = clock.received.wrapping_add(1);
        if self.is_busy {
            clock.lamport = clock.lamport.max(envelope.marks >> 8);
            message = self.observe(false, clock.tick(), (from, to), generation, message);
        }
        Letter {
            from,
            to,
            generation,
            message,
        }
    }

    /// Each message that a generation can hold has a slot of its own. So ids need no shared counter, which
    /// would itself change the schedule, and they are the same in every run.
    fn id(&self, letter: Letter) -> u64 {
        let (cell, slot) = match letter.message {
            Message::Count { .. } => (letter.to, 1),
            Message::State { direction, .. } => (letter.to, 2 + direction as u64),
            Message::Counted { .. } => (letter.from, 10),
            Message::Commit => (letter.to, 11),
            Message::Committed { .. } => (letter.from, IDS_PER_CELL),
        };
        let earlier = (letter.generation - 1).wrapping_mul(IDS_PER_CELL * self.size.cells() as u64);
        earlier.wrapping_add(IDS_PER_CELL * self.number(cell) as u64 + slot)
    }

    /// Returns the message, which a fault may have changed. It takes a letter in pieces, so that the
    /// callers can keep theirs in registers: `pool` is much slower otherwise.
    #[cold]
    fn observe(
        &self,
        is_send: bool,
        clock: u64,
        ends: (Address, Address),
        generation: u64,
        mut message: Message,
    ) -> Message {
        let (from, to) = ends;
        if let Message::Committed { verdict } = &mut message {
            verdict.state = self.reported(self.number(from), generation, verdict.state);
        }
        let actor = if is_send { from } else { to };
        let filter = &self.options.filter;
        if self.traces_messages
            && filter.has_generation(generation)
            && (filter.has_actor(from) || filter.has_actor(to))
        {
            let letter = Letter {
                from,
                to,
                generation,
                message,
            };
            self.count_event(0);
            let transfer = Transfer {
                moment: self.moment(generation, clock),
                id: self.id(letter),
                from: Actor::at(from, self.size),
                to: Actor::at(to, self.size),
                message,
                watched: filter.has_actor(actor),
            };
            if is_send {
                Event::Send(transfer).emit()
            } else {
                Event::Receive(transfer).emit()
            }
            self.count_event(1);
        }
        let number = self.number(actor);
        self.disturb(number..number + 1, generation, clock);
        message
    }

    /// Jitter and faults, for a thread that is about to work on `cells`.
    pub(super) fn disturb(&self, cells: Range<usize>, generation: u64, time: u64) {
        if let Some(fault) = self.options.fault {
            fault.strike(&cells, generation);
        }
        if let Some(seed) = self.options.jitter {
            jitter(seed, cells.start, time);
        }
    }

    pub(super) fn reported(&self, cell: usize, generation: u64, state: State) -> State {
        self.options
            .fault
            .map_or(state, |fault| fault.reported(cell, generation, state))
    }

    pub(super) fn stack_size(&self, thread_number: usize, usual: usize) -> usize {
        match self.options.fault {
            Some(Fault {
                kind: FaultKind::HugeStack,
                cell,
                ..
            }) if cell == thread_number => usize::MAX / 4,
            _ => usual,
        }
    }

    /// Cells first, then the coordinator.
    fn number(&self, actor: Address) -> usize {
        match actor {
            Address::Cell(id) => id.index(),
            Address::Coordinator => self.size.cells(),
        }
    }
}

/// Time, and what the watchdog needs to know.
impl Tap {
    pub fn in_simulated_time(self) -> Tap {
        Tap {
            simulated_ns: Some(AtomicU64::new(0)),
            ..self
        }
    }

    pub fn set_simulated_time(&self, nanoseconds: u64) {
        if let Some(time) = &self.simulated_ns {
            time.store(nanoseconds, Relaxed);
        }
    }

    fn now_ns(&self) -> u64 {
        self.simulated_ns.as_ref().map_or_else(
            || self.started.elapsed().as_nanos() as u64,
            |time| time.load(Relaxed),
        )
    }

    fn moment(&self, generation: u64, clock: u64) -> Moment {
        Moment {
            generation,
            clock,
            time_ns: self.now_ns(),
        }
    }

    pub(super) fn watchdog(&self) -> Option<Duration> {
        self.options.watchdog
    }

    fn count_event(&self, begun_or_ended: usize) {
        if self.options.watchdog.is_some() {
            self.events[begun_or_ended].fetch_add(1, Relaxed);
        }
    }

    pub(super) fn trace_activity(&self) -> u64 {
        self.events[1].load(Relaxed)
    }

    /// Whether an event was being written at any time since `trace_activity` returned `earlier`.
    pub(super) fn was_tracing_since(&self, earlier: u64) -> bool {
        self.events[0].load(Relaxed) != earlier
    }
}
