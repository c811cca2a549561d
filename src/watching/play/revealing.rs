//! Revealing the recorded events, either on a key press or at a steady speed.

use std::time::{Duration, Instant};

use super::game::{Game, Stride};
use super::messages::{MessageView, Playback, is_message_of};
use super::runner::Recording;
use crate::life::Position;
use crate::simulator::observe::Event;
use crate::simulator::protocol::Phase;
use crate::words::sentence;

const TICK: Duration = Duration::from_millis(25);
/// The most time that the playback catches up on after a delay, for example after the process was
/// suspended.
const LONGEST_TICK: Duration = Duration::from_millis(250);

impl Game {
    /// Returns an error if the engine sends no messages, or if the board is too large to record.
    pub fn check_has_messages(&self) -> Result<(), String> {
        if !self.engine.has_messages() {
            let engine = self.engine;
            return Err(format!(
                "the {engine} engine sends no messages; use --engine actors, pool or barrier-free"
            ));
        }
        MessageView::check_size(self.board.size())
    }

    pub fn open_or_close_messages(&mut self) {
        if let Err(problem) = self.check_has_messages() {
            self.message = sentence(&problem);
            return;
        }
        self.messages.is_open = !self.messages.is_open;
        self.messages.start_the_clock();
        self.queued.clear();
        self.is_running &= self.can_go_on();
        self.show_tallies();
    }

    /// Shows the tallies, as a half step does, if the message view is closed and the playback is
    /// between the two phases.
    fn show_tallies(&mut self) {
        let playback = self.messages.playback.as_ref();
        let playback = playback.filter(|_| !self.messages.is_open);
        self.tallies = playback.and_then(Playback::tallies);
    }

    pub(super) fn take_recording(&mut self, recording: Recording) {
        if let Some(file) = &mut self.messages.trace_file {
            if recording.follows_a_load {
                file.begin_again(self.board.size(), self.engine, self.history.is_empty());
            }
            if let Err(problem) = file.write(&recording.events) {
                self.message = sentence(&problem);
            }
        }
        let Recording {
            events, results, ..
        } = recording;
        let playback = Playback::new(&self.board, self.generation, events, results);
        self.messages.playback = Some(playback);
    }

    /// Reveals the events that a key has asked for, or that are due at `now`. Returns `true` if the
    /// screen needs to be drawn again.
    pub(super) fn reveal(&mut self, now: Instant, followed: Position) -> bool {
        if !self.messages.has_events_to_reveal() {
            return false;
        }
        if let Some(stride) = self.queued.pop_front() {
            if !self.reveal_stride(stride, followed) {
                // The stride continues in the next recording.
                self.queued.push_front(stride);
            }
        } else if !self.is_due(now) {
            return false;
        } else if self.messages.is_open {
            self.reveal_steadily(now, followed);
        } else {
            self.reveal_stride(Stride::Generation, followed);
            self.next_step = now + self.interval();
        }
        self.show_tallies();
        true
    }

    /// Reveals the events of `stride`. Returns `false` if the recording ended before the stride did.
    fn reveal_stride(&mut self, stride: Stride, followed: Position) -> bool {
        let generation = self.generation;
        let has_phases = self
            .messages
            .playback
            .as_ref()
            .is_some_and(|it| it.phase.is_some());
        match stride {
            Stride::Message => {
                let distance = self.distance_to(|event| is_message_of(event, followed));
                self.reveal_events(distance.unwrap_or(usize::MAX));
                return distance.is_some();
            }
            Stride::Phase if !has_phases => self.say_there_are_no_phases(),
            Stride::Phase => {
                let next_phase = self.distance_to_next_phase();
                self.reveal_events(next_phase);
            }
            Stride::Generation => {
                while self.generation == generation && self.messages.has_events_to_reveal() {
                    self.reveal_events(1);
                }
            }
        }
        true
    }

    /// Reveals the followed cell's messages at the chosen speed. The other cells' events are spread
    /// evenly over the wait between two of those messages.
    fn reveal_steadily(&mut self, now: Instant, followed: Position) {
        let Some(speed) = self.messages.speed() else {
            self.next_step = now;
            return self.reveal_events(usize::MAX);
        };
        let passed = (now - self.messages.last_tick).min(LONGEST_TICK);
        let mut before = self.messages.waited;
        let mut waited = before + passed.as_secs_f64() * f64::from(speed);
        while waited >= 1.0 && self.messages.has_events_to_reveal() {
            self.reveal_stride(Stride::Message, followed);
            waited -= 1.0;
            before = 0.0;
        }
        if waited < 1.0 {
            let distance = self.distance_to(|event| is_message_of(event, followed));
            let between = distance.unwrap_or(self.events_left()).saturating_sub(1);
            let share = (waited - before) / (1.0 - before);
            self.reveal_events((between as f64 * share) as usize);
        }
        self.messages.waited = waited.min(LONGEST_TICK.as_secs_f64() * f64::from(speed) + 1.0);
        self.messages.last_tick = now;
        self.next_step = if waited >= 1.0 { now } else { now + TICK };
    }

    fn events_left(&self) -> usize {
        self.messages
            .playback
            .as_ref()
            .map_or(0, |it| it.future().len())
    }

    /// Returns the number of unrevealed events up to and including the next event that satisfies
    /// `is_wanted`.
    fn distance_to(&self, is_wanted: impl Fn(&Event) -> bool) -> Option<usize> {
        let future = self.messages.playback.as_ref()?.future();
        Some(future.iter().position(is_wanted)? + 1)
    }

    /// Returns the number of events up to the count barrier. If that barrier has already opened,
    /// returns `usize::MAX`, which reveals the rest of the generation.
    fn distance_to_next_phase(&self) -> usize {
        let is_count_barrier =
            |event: &Event| matches!(event, Event::Barrier(it) if it.phase == Phase::Count);
        self.distance_to(is_count_barrier).unwrap_or(usize::MAX)
    }

    /// Reveals `count` events, or all remaining events if fewer are left.
    fn reveal_events(&mut self, count: usize) {
        for _ in 0..count.min(self.events_left()) {
            if let Some(stepped) = self.messages.playback.as_mut().and_then(Playback::reveal) {
                self.accept(stepped);
            }
        }
    }
}
