//! The last pause: the sleep or timed wait in which `main` lets the other threads run, before it stops them.
//!
//! Stopping them would hide a deadlock. If they are all blocked at once during that pause, they are either
//! deadlocked or out of work. It is a deadlock if, on some other schedule, they can go on working without end.

use super::{Machine, StepEvent};
use crate::labs::language::primitives::Patience;
use crate::labs::schedule::System;

const MAIN: usize = 0;
const MOST_STEPS_AFTER_THE_PAUSE: usize = 100;

impl Machine {
    /// Returns `true` if `thread` is `main`, and is at a sleep or a timed wait.
    pub fn is_at_a_pause(&self, thread: usize) -> bool {
        let has_a_limit = |patience| {
            matches!(
                patience,
                Patience::Milliseconds(_) | Patience::AsLongAsItTakes(_)
            )
        };
        let main = self
            .threads
            .first()
            .filter(|_| thread == MAIN && self.program.can_stop_blocked_threads);
        main.is_some_and(|it| {
            it.is_asleep(&self.program) || has_a_limit(it.patience(&self.program))
        })
    }

    /// Like `is_at_a_pause`, but only in a program whose other threads can go on working meanwhile.
    pub fn lets_the_others_run(&self, thread: usize) -> bool {
        self.can_go_on_during_the_pause && self.is_at_a_pause(thread)
    }

    /// Returns `true` if `main` is at a pause, and will then stop the other threads without first unblocking one.
    /// To find that out, a copy of the machine runs `main` alone.
    pub fn is_at_the_last_pause(&self) -> bool {
        if !self.is_at_a_pause(MAIN) {
            return false;
        }
        let mut later = self.without_luck();
        // A long limit cannot pass while other threads can move. Let this one pass, so that `main` can go on.
        later.needed_limits = [self.call_site_of(MAIN)].into();
        let others = MAIN + 1..self.threads.len();
        for _ in 0..MOST_STEPS_AFTER_THE_PAUSE {
            if later.is_blocked(MAIN) || later.failure.is_some() {
                break;
            }
            let step = later.step(MAIN);
            let interrupts = step.has_event(|it| matches!(it, StepEvent::Interrupted(_)));
            if interrupts || later.would_end() {
                return true;
            }
            let frees_one = others
                .clone()
                .any(|it| self.is_blocked(it) && !later.is_blocked(it));
            if frees_one || later.threads.len() > self.threads.len() || later.is_at_a_pause(MAIN) {
                break;
            }
        }
        false
    }

    /// Returns `true` if `main` is at its last pause, and there are several other threads, all blocked in mid-work.
    pub fn has_stalled_during_the_pause(&self) -> bool {
        let is_stuck = |thread| {
            self.is_blocked(thread)
                && !self.has_finished(thread)
                && !self.is_at_a_long_limit(thread)
                && self.pool_of_idle_thread(thread).is_none()
        };
        let others = MAIN + 1..self.threads.len();
        others.len() > 1
            && self.is_at_a_pause(MAIN)
            && others.clone().all(is_stuck)
            && self.is_at_the_last_pause()
    }
}
