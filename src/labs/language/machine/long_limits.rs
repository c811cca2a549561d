//! Long time limits, such as that of `awaitTermination(1, MINUTES)`.
//!
//! A student who writes one means "as long as it takes", so it passes only when no other thread can move.
//! But some programs rely on the limit, to stop a thread that would go on for longer. A trial run finds
//! those programs, and their long limits can pass at any time, just as short limits do.

use super::Machine;
use super::step::StepEvent;
use super::thread::Thread;
use crate::labs::language::primitives::Patience;
use crate::labs::schedule::{Lottery, Picker, SearchBudget, SearchResult, Status, System, search};

/// In milliseconds. No program relies on a limit this long.
const A_DAY: u32 = 86_400_000;
const STEPS_OF_THE_TRIAL: usize = 500;
const BUDGET_AFTER_THE_TRIAL: SearchBudget = SearchBudget::new(5_000, 20_000_000);

impl Machine {
    /// Like `Thread::patience`, but a long limit that the program relies on is returned as an ordinary limit.
    pub(super) fn patience_of(&self, thread: &Thread) -> Patience {
        match thread.patience(&self.program) {
            Patience::AsLongAsItTakes(limit) if self.relies_on_long_limits && limit < A_DAY => {
                Patience::Milliseconds(limit)
            }
            patience => patience,
        }
    }

    /// Returns the limit in milliseconds, if the thread is blocked and waits as long as it takes.
    pub(super) fn long_limit_of(&self, thread: usize) -> Option<u32> {
        match self.patience_of(&self.threads[thread]) {
            Patience::AsLongAsItTakes(limit) if self.is_blocked(thread) => Some(limit),
            _ => None,
        }
    }

    /// Returns the threads whose long limit is under a day, and so might pass in a real run. Each comes
    /// with its limit.
    fn patient_threads(&self) -> impl Iterator<Item = (usize, u32)> {
        let threads = (0..self.actors()).filter(|_| self.program.has_time_limits);
        let limits = threads.filter_map(|thread| Some((thread, self.long_limit_of(thread)?)));
        limits.filter(|&(_, limit)| limit < A_DAY)
    }

    /// Returns the line of a long limit that some thread is waiting on.
    pub fn line_of_a_long_limit(&self) -> Option<usize> {
        let (thread, _) = self.patient_threads().next()?;
        self.threads[thread].line(&self.program)
    }

    /// Returns `true` if, in a trial run, some sleep is as long as a long limit, or a thread that has a
    /// long limit would otherwise wait for ever.
    pub(super) fn trial_needs_a_long_limit(&self) -> bool {
        let mut trial = self.without_luck();
        let mut lottery = Lottery::new(0);
        let mut longest_sleep = 0;
        let mut shortest_limit = A_DAY;
        for _ in 0..STEPS_OF_THE_TRIAL {
            let limits = trial.patient_threads().map(|(_, limit)| limit);
            shortest_limit = limits.fold(shortest_limit, u32::min);
            if trial.status() != Status::Unfinished {
                break;
            }
            let Some(pick) = lottery.pick(&trial) else {
                break;
            };
            for event in trial.step(pick.actor).events {
                if let StepEvent::Slept { milliseconds, .. } = event {
                    longest_sleep = longest_sleep.max(milliseconds);
                }
            }
        }
        let waits_for_ever = |(thread, _)| trial.waits_on_every_schedule(thread);
        longest_sleep >= shortest_limit || trial.patient_threads().any(waits_for_ever)
    }

    fn waits_on_every_schedule(&self, thread: usize) -> bool {
        let mut has_stopped_waiting = |state: &Machine| {
            state.long_limit_of(thread).is_none() || state.status() != Status::Unfinished
        };
        let found = search(self, BUDGET_AFTER_THE_TRIAL, &mut has_stopped_waiting);
        matches!(
            found.outcome,
            SearchResult::NoneExists | SearchResult::Endless(_)
        )
    }
}
