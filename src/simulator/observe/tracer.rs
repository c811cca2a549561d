//! The tracer makes the events of a run. It filters, numbers and times them, and hands them on.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use tracing::Level;
use tracing::level_filters::LevelFilter;

use super::{
    Actor, AnyLetter, AnyMessage, BarrierEvent, Clock, Event, MessageEvent, Moment, TraceFilter,
};
use super::{Listener, TracePause, TraceSetup};
use crate::life::{Grid, Size, World};
use crate::simulator::protocol::{Address, Message, Phase, Stage};

/// The most messages to or from one cell in a generation, counting each state once.
pub(crate) const IDS_PER_CELL: u64 = 12;

pub(crate) struct Tracer {
    size: Size,
    filter: TraceFilter,
    /// For each actor, by its number, `true` if it is traced. An empty list means every actor.
    traced_actors: Vec<bool>,
    listeners: Vec<Arc<dyn Listener>>,
    pub(super) pause: TracePause,
    /// The most detail that the `tracing` subscriber wants.
    log_level: LevelFilter,
    /// If the events go to several places, this lock gives all of them the same order.
    one_at_a_time: Option<Mutex<()>>,
    time: Time,
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
enum Time {
    Since(Instant),
    /// The time in nanoseconds, as a lab sets it.
    Simulated(AtomicU64),
}

/// The times that the coordinator notes during a phase, for the event at its barrier.
#[derive(Clone, Copy)]
pub(crate) struct Stopwatch {
    pub stage: Stage,
    /// The cell that answered last.
    pub last: Address,
    began_ns: u64,
    orders_sent_ns: u64,
}

impl Tracer {
    /// With no setup there are no events, not even for the `tracing` subscriber.
    pub fn new(size: Size, setup: Option<TraceSetup>) -> Tracer {
        // The level is read only once, so that an untraced run builds no event at all.
        let log_level = match setup {
            Some(_) => LevelFilter::current(),
            None => LevelFilter::OFF,
        };
        let TraceSetup {
            filter,
            listeners,
            pause,
        } = setup.unwrap_or_default();
        let mut traced_actors = Vec::new();
        for &at in &filter.cells {
            traced_actors.resize(size.cells() + 1, false);
            traced_actors[size.index(at)] = true;
        }
        let places = listeners.len() + usize::from(log_level != LevelFilter::OFF);
        Tracer {
            one_at_a_time: (places > 1).then(Mutex::default),
            size,
            filter,
            traced_actors,
            listeners,
            pause,
            log_level,
            time: Time::Since(Instant::now()),
        }
    }

    #[cfg(feature = "cli")]
    pub fn in_simulated_time(self) -> Tracer {
        let time = Time::Simulated(AtomicU64::new(0));
        Tracer { time, ..self }
    }

    #[cfg(feature = "cli")]
    pub fn set_simulated_time(&self, nanoseconds: u64) {
        if let Time::Simulated(time) = &self.time {
            time.store(nanoseconds, Relaxed);
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn engine_started(&self, world: &World, engine: &str, threads: usize) {
        // This event is only for the log. A file has a fuller header of its own.
        if Level::INFO <= self.log_level {
            Event::engine_started(self.size, world, engine, threads).emit();
        }
    }

    fn publish(&self, event: Event) {
        let _turn = self.one_at_a_time.as_ref().map(Mutex::lock);
        if self.log_level != LevelFilter::OFF {
            event.emit();
        }
        for listener in &self.listeners {
            listener.on_event(&event);
        }
    }

    fn is_wanted(&self, level: Level) -> bool {
        level <= self.log_level || !self.listeners.is_empty()
    }

    fn traces(&self, generation: u64) -> bool {
        self.is_wanted(Level::DEBUG)
            && self.filter.has_generation(generation)
            && !self.pause.is_set()
    }

    fn now_ns(&self) -> u64 {
        match &self.time {
            Time::Since(start) => start.elapsed().as_nanos() as u64,
            Time::Simulated(time) => time.load(Relaxed),
        }
    }

    fn moment(&self, generation: u64, clock: u64) -> Moment {
        Moment {
            generation,
            clock,
            time_ns: self.now_ns(),
        }
    }

    /// Ticks the coordinator's clock, and returns the moment if the generation is traced. The clock
    /// ticks either way, so that a filter does not change the clocks of the events that it keeps.
    fn tick(&self, clock: &mut Clock, generation: u64) -> Option<Moment> {
        let now = clock.tick();
        self.traces(generation)
            .then(|| self.moment(generation, now))
    }
}

/// Messages.
impl Tracer {
    pub(super) fn traces_messages(&self) -> bool {
        self.is_wanted(Level::TRACE)
    }

    pub(super) fn send(&self, letter: AnyLetter, clock: u64) {
        if let Some(transfer) = self.transfer(letter, letter.from, clock) {
            self.publish(Event::Send(transfer));
        }
    }

    pub(super) fn receive(&self, letter: AnyLetter, clock: u64) {
        if let Some(transfer) = self.transfer(letter, letter.to, clock) {
            self.publish(Event::Receive(transfer));
        }
    }

    /// Returns the event for `actor`'s end of the letter, if the letter is traced.
    fn transfer(&self, letter: AnyLetter, actor: Address, clock: u64) -> Option<MessageEvent> {
        let is_traced = self.traces(letter.generation) && self.traces_an_end_of(letter);
        (is_traced && self.traces_messages()).then(|| MessageEvent {
            moment: self.moment(letter.generation, clock),
            id: self.id(letter),
            from: Actor::at(letter.from, self.size),
            to: Actor::at(letter.to, self.size),
            message: letter.message,
            watched: self.traces_actor(actor),
        })
    }

    #[inline]
    pub(super) fn traces_an_end_of(&self, letter: AnyLetter) -> bool {
        self.traces_actor(letter.from) || self.traces_actor(letter.to)
    }

    #[inline]
    fn traces_actor(&self, actor: Address) -> bool {
        let number = actor.number(self.size.cells());
        self.traced_actors.is_empty() || self.traced_actors[number]
    }

    /// Each message that a generation can hold has a slot of its own. So ids are the same in every
    /// run, and need no shared counter, which would itself change the schedule.
    fn id(&self, letter: AnyLetter) -> u64 {
        let slot = match letter.message {
            AnyMessage::Message(Message::Count { .. }) | AnyMessage::Run { .. } => 1,
            AnyMessage::Message(Message::State { direction, .. }) => 2 + direction as u64,
            AnyMessage::Message(Message::Counted { .. }) => 10,
            AnyMessage::Message(Message::Commit) => 11,
            AnyMessage::Message(Message::Committed { .. }) | AnyMessage::Done { .. } => {
                IDS_PER_CELL
            }
        };
        let owner = match letter.to {
            Address::Coordinator => letter.from,
            cell => cell,
        };
        let cells = self.size.cells();
        let earlier = (letter.generation - 1).wrapping_mul(IDS_PER_CELL * cells as u64);
        earlier.wrapping_add(IDS_PER_CELL * owner.number(cells) as u64 + slot)
    }
}

/// Phases, barriers and boards, which are the coordinator's events.
impl Tracer {
    pub fn phase_begins(&self, clock: &mut Clock, stage: Stage, board: &Grid) -> Stopwatch {
        let Stage { generation, phase } = stage;
        if phase == Phase::Count {
            self.starts_from(clock, generation, board);
        }
        let mut began_ns = 0;
        if let Some(moment) = self.tick(clock, generation) {
            self.publish(Event::Phase { moment, phase });
            began_ns = moment.time_ns;
        }
        Stopwatch {
            stage,
            last: Address::Coordinator,
            began_ns,
            orders_sent_ns: began_ns,
        }
    }

    pub fn orders_sent(&self, watch: &mut Stopwatch) {
        if self.traces(watch.stage.generation) {
            watch.orders_sent_ns = self.now_ns();
        }
    }

    pub fn barrier_opens(&self, clock: &mut Clock, watch: &Stopwatch, board: &Grid) {
        let Stage { generation, phase } = watch.stage;
        if let Some(moment) = self.tick(clock, generation) {
            self.publish(Event::Barrier(BarrierEvent {
                moment,
                phase,
                last: Actor::at(watch.last, self.size),
                phase_ns: moment.time_ns.saturating_sub(watch.began_ns),
                waited_ns: moment.time_ns.saturating_sub(watch.orders_sent_ns),
            }));
        }
        if phase == Phase::Commit {
            self.collected(clock, generation, board);
        }
    }

    pub fn starts_from(&self, clock: &mut Clock, generation: u64, board: &Grid) {
        if let Some(moment) = self.tick(clock, generation) {
            let board = board.clone();
            self.publish(Event::Board { moment, board });
        }
    }

    pub fn collected(&self, clock: &mut Clock, generation: u64, board: &Grid) {
        if let Some(moment) = self.tick(clock, generation) {
            let board = board.clone();
            self.publish(Event::Collected { moment, board });
        }
    }

    /// Returns how many generations from `generation`, up to `most`, are either all traced or all
    /// untraced.
    pub fn alike_from(&self, generation: u64, most: u64) -> u64 {
        match &self.filter.generations {
            Some(range) if self.traces(generation) => {
                most.min((range.end() - generation).saturating_add(1))
            }
            _ if self.traces(generation) => most,
            _ => self.batch(generation, most),
        }
    }

    pub fn note(&self, clock: &mut Clock, generation: u64, text: String) {
        if let Some(moment) = self.tick(clock, generation) {
            self.publish(Event::Note { moment, text });
        }
    }
}

/// Engines without phases.
impl Tracer {
    pub fn timed<T>(&self, generation: u64, work: impl FnOnce() -> T) -> T {
        if !self.traces(generation) {
            return work();
        }
        let began_ns = self.now_ns();
        let result = work();
        let phase_ns = self.now_ns() - began_ns;
        self.publish(Event::Computed {
            generation,
            phase_ns,
        });
        result
    }

    /// Returns how many generations from `generation`, up to `most`, can run in one order. A traced
    /// generation runs alone.
    pub fn batch(&self, generation: u64, most: u64) -> u64 {
        match &self.filter.generations {
            _ if self.traces(generation) => 1,
            Some(range) if generation < *range.start() && self.traces(*range.start()) => {
                most.min(range.start() - generation)
            }
            _ => most,
        }
    }
}
