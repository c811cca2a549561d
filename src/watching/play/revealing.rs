//! Revealing the recorded events: by a key, or at a steady speed.

use std::time::{Duration, Instant};

use super::game::{Game, Stride};
use super::messages::{MessageView, Playback, is_message_of};
use super::runner::Recording;
use crate::life::Position;
use crate::simulator::observe::Event;
use crate::simulator::protocol::Phase;
use crate::words::sentence;

const TICK: Duration = Duration::from_millis(25);
/// After a hold-up, such as a suspended process, no more time than this is made up for.
const LONGEST_TICK: Duration = Duration::from_millis(250);

impl Game {
    /// Whether this engine and this board have messages that can be recorded.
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

    /// With the view closed, a recording that stands between its phases looks like a half step.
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

    /// Reveals what keys have asked for, or what is due. Returns whether there was anything.
    pub(super) fn reveal(&mut self, now: Instant, followed: Position) -> bool {
        if !self.messages.has_events_to_reveal() {
            return false;
        }
        if let Some(stride) = self.queued.pop_front() {
            if !self.reveal_stride(stride, followed) {
                // It ends in the next recording.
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

    /// Returns whether the stride ended within this recording.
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

    /// The events of the other cells are spread evenly over the wait for the next message.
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

    /// How many events must be revealed, for the next one that `is_wanted` to be among them.
    fn distance_to(&self, is_wanted: impl Fn(&Event) -> bool) -> Option<usize> {
        let future = self.messages.playback.as_ref()?.future();
        Some(future.iter().position(is_wanted)? + 1)
    }

    /// To the count barrier or, if that has opened, to the end of the generation.
    fn distance_to_next_phase(&self) -> usize {
        let is_count_barrier =
            |event: &Event| matches!(event, Event::Barrier(it) if it.phase == Phase::Count);
        self.distance_to(is_count_barrier).unwrap_or(usize::MAX)
    }

    /// Reveals that many, or all that are left.
    fn reveal_events(&mut self, count: usize) {
        for _ in 0..count.min(self.events_left()) {
            if let Some(stepped) = self.messages.playback.as_mut().and_then(Playback::reveal) {
                self.accept(stepped);
            }
        }
    }
}
