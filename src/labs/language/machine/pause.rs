//! The pause, in which `main` lets the other threads run for a while before it stops them.
//!
//! Stopping them would hide a deadlock. If they are all blocked at once while `main` pauses, they are either
//! deadlocked or out of work. It is a deadlock if, on some other schedule, they can go on working without end.

use super::Machine;
use crate::labs::language::primitives::Patience;

impl Machine {
    /// Returns `true` if `thread` is `main`, and is at its pause.
    pub fn is_at_the_pause(&self, thread: usize) -> bool {
        let Some(line) = self.program.stopping.line_of_pause.filter(|_| thread == 0) else {
            return false;
        };
        let Some(main) = self.threads.first() else {
            return false;
        };
        let has_a_limit = matches!(
            main.patience(&self.program),
            Patience::Milliseconds(_) | Patience::AsLongAsItTakes(_)
        );
        (has_a_limit || main.is_asleep(&self.program)) && main.line(&self.program) == Some(line)
    }

    /// Returns `true` if `main` is at its pause, and there are several other threads, all blocked in mid-work.
    pub fn has_stalled_during_the_pause(&self) -> bool {
        let is_stuck = |thread| {
            self.is_blocked(thread)
                && !self.has_finished(thread)
                && !self.is_at_a_long_limit(thread)
                && self.pool_of_idle_thread(thread).is_none()
        };
        self.is_at_the_pause(0) && self.threads.len() > 2 && (1..self.threads.len()).all(is_stuck)
    }
}
