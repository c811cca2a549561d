//! The machine as a `System`, whose schedules can be picked or searched.

use std::hash::{Hash, Hasher};

use super::failure::Cause;
use super::part::SharedPart;
use super::step::{StepEvent, ThreadStep};
use super::thread::ThreadState;
use super::turn::ThreadTurn;
use super::waiting::Obstacle;
use super::{Machine, garbage};
use crate::labs::language::limits;
use crate::labs::schedule::{Move, Status, System};

impl System for Machine {
    type Step = ThreadStep;

    fn actors(&self) -> usize {
        self.threads.len()
    }

    fn choices(&self, thread: usize) -> usize {
        let can_skip_a_line = self.has_luck && self.can_time_out_in_a_line(thread);
        if can_skip_a_line || self.can_miss_its_interrupt(thread) {
            return 2;
        }
        self.threads[thread]
            .bound_of_next_draw(&self.program)
            .unwrap_or(1)
    }

    fn can_step(&self, picked: usize) -> bool {
        let Move { actor, choice } = Move::of(picked);
        match self.obstacle(actor) {
            None => choice == 0 || choice < self.choices(actor),
            Some(_) if choice > 0 => false,
            Some(Obstacle::Line { .. }) => self.has_luck,
            Some(_) => self.can_wake_spuriously(actor),
        }
    }

    fn needs_luck(&self, picked: usize) -> bool {
        let Move { actor, choice } = Move::of(picked);
        if choice > 0 {
            return self.can_time_out_in_a_line(actor);
        }
        let is_waiting = matches!(self.threads[actor].state, ThreadState::Waiting(_));
        (is_waiting || self.program.has_lines) && self.is_blocked(actor)
    }

    fn step(&mut self, picked: usize) -> ThreadStep {
        let Move { actor, choice } = Move::of(picked);
        let program = self.program.clone();
        // A search collects garbage at every step. A single run waits until memory fills up, since
        // collection moves the addresses that explanations follow.
        let size = self.heap.len();
        let is_filling_up = size > limits::MEMORY / 2;
        if is_filling_up {
            garbage::collect(self);
        }
        let times_out_in_a_line = choice == 0 && self.can_time_out_in_a_line(actor);
        let mut turn = ThreadTurn::of(self, &program, actor);
        turn.times_out_in_a_line = times_out_in_a_line;
        let mut step = turn.take_step(choice);
        if is_filling_up {
            step.follows_a_collection = true;
            step.work += size;
        }
        self.note_who_may_be_in_line();
        if self.has_finished(actor) {
            self.check_if_ended();
        }
        step
    }

    fn status(&self) -> Status {
        if self.failure.is_some() || self.is_deadlocked() {
            Status::Failed
        } else if self.all_have_finished() {
            Status::Finished
        } else {
            Status::Unfinished
        }
    }

    fn goes_on_for_ever(&self) -> bool {
        self.program.goes_on_for_ever()
    }

    fn is_at_rest(&self, thread: usize) -> bool {
        self.has_finished(thread)
            || self.threads[thread].is_daemon
            || self.may_wait_for_ever(thread)
    }

    fn turns_finished(step: &ThreadStep) -> Vec<usize> {
        let thread_of = |event: &StepEvent| match *event {
            StepEvent::FinishedTurn {
                thread,
                is_progress,
            } => is_progress.then_some(thread),
            _ => None,
        };
        step.events.iter().filter_map(thread_of).collect()
    }

    /// A program that is meant to go on for ever is not at fault if it meets one of our limits. Nor is
    /// any program at fault if we cannot simulate it.
    fn has_outgrown_a_limit(&self) -> bool {
        match self.failure().map(|failure| &failure.cause) {
            Some(Cause::Unsupported(_)) => true,
            Some(Cause::Limit(_)) => self.goes_on_for_ever(),
            _ => false,
        }
    }

    fn bytes(&self) -> usize {
        // A state shares most of its threads with other states, so count only two threads.
        let largest = self.threads.iter().map(|thread| thread.bytes()).max();
        let threads = size_of_val(&self.threads[..]) + 2 * largest.unwrap_or(0);
        size_of::<Machine>() + self.heap.bytes() + threads + self.printed.len()
    }

    fn nanoseconds(step: &ThreadStep) -> usize {
        5 * step.work
    }

    fn tidy(&mut self) {
        garbage::collect(self);
        if !self.keeps_output && !self.printed.is_empty() {
            self.printed = SharedPart::default();
        }
    }
}

impl Hash for Machine {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.heap.values, &self.threads, &self.holds).hash(hasher);
        (&self.printed, self.failure.is_some()).hash(hasher);
    }
}
