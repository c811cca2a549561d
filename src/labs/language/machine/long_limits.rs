//! Long time limits, such as that of `awaitTermination(1, MINUTES)`.
//!
//! A student who writes one means "as long as it takes", so it passes only when no other thread can move.
//! But if the program needs such a limit to run out, that one can pass at any time, just as a short limit does.

use super::Machine;
use super::thread::Thread;
use crate::labs::language::primitives::Patience;

/// In milliseconds. We assume that no program depends on a time-out after this long.
const A_DAY: u32 = 86_400_000;
/// The limit of a sleep such as `sleep(Long.MAX_VALUE)`.
const NEVER_PASSES: u32 = i32::MAX as u32;

/// A call's line, and the lines of its two nearest callers. So a method that waits can be told apart by its caller.
pub(crate) type CallSite = [Option<usize>; 3];

impl Machine {
    /// Like `Thread::patience`, but a long limit that the program needs is returned as an ordinary limit.
    pub(super) fn patience_of(&self, thread: &Thread) -> Patience {
        match thread.patience(&self.program) {
            Patience::AsLongAsItTakes(limit)
                if limit < A_DAY && self.needed_limits.contains(&self.site_of(thread)) =>
            {
                Patience::Milliseconds(limit)
            }
            patience => patience,
        }
    }

    fn site_of(&self, thread: &Thread) -> CallSite {
        let mut lines = thread.lines(&self.program);
        std::array::from_fn(|_| lines.next())
    }

    pub fn call_site_of(&self, thread: usize) -> CallSite {
        self.site_of(&self.threads[thread])
    }

    pub(super) fn is_at_a_long_limit(&self, thread: usize) -> bool {
        let patience = self.patience_of(&self.threads[thread]);
        matches!(patience, Patience::AsLongAsItTakes(_))
    }

    /// Returns the limit in milliseconds, if the thread is blocked and waits as long as it takes.
    pub fn long_limit_of(&self, thread: usize) -> Option<u32> {
        match self.patience_of(&self.threads[thread]) {
            Patience::AsLongAsItTakes(limit) if self.is_blocked(thread) => Some(limit),
            _ => None,
        }
    }

    /// Returns the threads whose long limit is under a day, and so might pass in a real run. Each comes
    /// with its limit.
    pub fn patient_threads(&self) -> impl Iterator<Item = (usize, u32)> {
        let threads = (0..self.threads.len()).filter(|_| self.program.has_time_limits);
        let limits = threads.filter_map(|thread| Some((thread, self.long_limit_of(thread)?)));
        limits.filter(|&(_, limit)| limit < A_DAY)
    }

    /// Returns the line of a long limit that some thread is waiting on.
    pub fn line_of_a_long_limit(&self) -> Option<usize> {
        let (thread, _) = self.patient_threads().next()?;
        self.threads[thread].line(&self.program)
    }

    /// Returns `true` if `thread` has a long limit that can pass now: every thread is blocked, and no other
    /// thread has a shorter limit.
    pub(super) fn is_first_to_give_up(&self, thread: &Thread) -> bool {
        let limit_of = |thread| match self.patience_of(thread) {
            Patience::AsLongAsItTakes(limit) => Some(limit),
            _ => None,
        };
        let Some(own) = limit_of(thread).filter(|&it| it != NEVER_PASSES) else {
            return false;
        };
        self.threads.iter().enumerate().all(|(number, other)| {
            self.obstacle_of(other, Some(number)).is_some()
                && limit_of(other).is_none_or(|it| own <= it)
        })
    }
}
