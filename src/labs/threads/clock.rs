//! A program on a clock: each sleep and each time limit takes just as long as it says, and every other step
//! takes no time. Anywhere else in a lab, time orders nothing.

use crate::labs::language::{Machine, StepEvent, ThreadStep};
use crate::labs::schedule::{Move, Status, System};

#[derive(Clone, Hash)]
pub(super) struct OnAClock {
    pub machine: Machine,
    timers: Vec<Timer>,
}

/// One thread's times, in milliseconds.
#[derive(Clone, Copy, Default, Hash)]
struct Timer {
    left_to_sleep: u32,
    /// The part of its time limit that the thread has already waited.
    waited: u32,
}

impl Timer {
    /// Returns the time until the thread has finished its sleep, and has then waited out `limit`.
    fn time_left(self, limit: u32) -> u32 {
        let left_to_wait = limit.saturating_sub(self.waited);
        self.left_to_sleep.saturating_add(left_to_wait)
    }
}

impl OnAClock {
    pub fn new(machine: Machine) -> OnAClock {
        let timers = vec![Timer::default(); machine.actors()];
        OnAClock { machine, timers }
    }

    /// Returns the thread whose long time limit runs out first, if any does before the move `picked` is made.
    /// In a tie the limit runs out, since a real sleep lasts a little longer than it was asked to.
    pub fn first_to_time_out_before(&self, picked: usize) -> Option<usize> {
        let time_left =
            |(thread, limit): (usize, u32)| (self.timers[thread].time_left(limit), thread);
        let (time, thread) = self.machine.patient_threads().map(time_left).min()?;
        (time <= self.delay_before(picked)).then_some(thread)
    }

    fn delay_before(&self, picked: usize) -> u32 {
        match Move::of(picked) {
            Move { actor, choice: 0 } => self.delay_of(actor),
            // Only choice 0 can be a time-out. Any other is delayed only by the rest of the thread's sleep.
            Move { actor, .. } => self.timers[actor].left_to_sleep,
        }
    }

    /// Returns the time that must pass before the thread's next step.
    fn delay_of(&self, thread: usize) -> u32 {
        let limit = self.machine.time_limit_of(thread).unwrap_or(0);
        self.timers[thread].time_left(limit)
    }

    fn let_time_pass(&mut self, time: u32) {
        for (thread, timer) in self.timers.iter_mut().enumerate() {
            let slept = timer.left_to_sleep.min(time);
            timer.left_to_sleep -= slept;
            let limit = self
                .machine
                .time_limit_of(thread)
                .or(self.machine.long_limit_of(thread));
            timer.waited = match limit {
                Some(limit) => limit.min(timer.waited.saturating_add(time - slept)),
                None => 0,
            };
        }
    }
}

impl System for OnAClock {
    type Step = ThreadStep;

    fn actors(&self) -> usize {
        self.machine.actors()
    }

    fn choices(&self, thread: usize) -> usize {
        self.machine.choices(thread)
    }

    fn can_step(&self, picked: usize) -> bool {
        let own = self.delay_before(picked);
        let mut others = (0..self.actors()).filter(|&it| !self.machine.is_blocked(it));
        self.machine.can_step(picked) && others.all(|other| own <= self.delay_of(other))
    }

    fn needs_luck(&self, picked: usize) -> bool {
        self.machine.needs_luck(picked)
    }

    fn step(&mut self, picked: usize) -> ThreadStep {
        let own = Move::of(picked).actor;
        self.let_time_pass(self.delay_before(picked));
        let step = self.machine.step(picked);
        self.timers.resize(self.machine.actors(), Timer::default());
        self.timers[own] = Timer::default();
        for event in &step.events {
            let (thread, time) = match *event {
                StepEvent::Slept {
                    thread,
                    milliseconds,
                    ..
                } => (thread, milliseconds),
                // A thread whose last act is a sleep counts as ended before that sleep is over.
                StepEvent::Joined(other) => (own, self.timers[other].left_to_sleep),
                StepEvent::Interrupted(other) => {
                    self.timers[other].left_to_sleep = 0;
                    continue;
                }
                _ => continue,
            };
            let left = &mut self.timers[thread].left_to_sleep;
            *left = left.saturating_add(time);
        }
        step
    }

    fn status(&self) -> Status {
        self.machine.status()
    }

    fn goes_on_for_ever(&self) -> bool {
        self.machine.goes_on_for_ever()
    }

    fn is_at_rest(&self, thread: usize) -> bool {
        self.machine.is_at_rest(thread)
    }

    fn turns_finished(step: &ThreadStep) -> Vec<usize> {
        Machine::turns_finished(step)
    }

    fn bytes(&self) -> usize {
        self.machine.bytes()
    }

    fn nanoseconds(step: &ThreadStep) -> usize {
        Machine::nanoseconds(step)
    }

    fn tidy(&mut self) {
        self.machine.tidy();
    }
}
