//! The end of a program.

use super::Machine;
use crate::life::cycle;

impl Machine {
    /// Returns `true` if Java would end the program now: a thread has called `System.exit`, or only daemons are left.
    pub fn would_end(&self) -> bool {
        let is_over = |thread: usize| self.has_finished(thread) || self.threads[thread].is_daemon;
        self.has_exited || (0..self.threads.len()).all(is_over)
    }

    /// If the program ends here, stops the threads that are left, and runs `check`.
    pub(super) fn check_if_ended(&mut self) {
        if self.failure.is_some() || !self.would_end() {
            return;
        }
        // Threads in a circular wait are left as they are, so that the run ends as a deadlock.
        let mut stopped = self.unfinished_threads();
        stopped.retain(|&thread| !self.is_in_a_circular_wait(thread));
        for thread in stopped {
            self.threads[thread].edit().finish();
            self.holds.retain(|hold| hold.thread != Some(thread));
            self.heap.may_have_garbage = true;
        }
        if let Some(check) = self
            .program
            .entries
            .check
            .filter(|_| self.all_have_finished())
        {
            self.run_alone(check);
        }
    }

    fn is_in_a_circular_wait(&self, thread: usize) -> bool {
        let waits_for = |&it: &usize| self.waits_for(it).filter(|_| !self.is_at_a_long_limit(it));
        cycle::find(thread, waits_for).is_some_and(|cycle| cycle.entry == thread)
    }
}
