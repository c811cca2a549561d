//! Threads in words: where each thread is, and why a thread waits.

use super::locks::Lock;
use super::thread::ThreadState;
use super::waiting::Obstacle;
use super::{Machine, THIS};
use crate::labs::language::library::LockKind;
use crate::words::plural;

const MOST_LOCKS: usize = 3;
const MOST_LOCALS: usize = 8;

impl Machine {
    pub fn thread_name(&self, thread: usize) -> &str {
        &self.names[thread]
    }

    pub(super) fn name_or_setup(&self, thread: Option<usize>) -> &str {
        thread.map_or("code outside the threads", |thread| {
            self.thread_name(thread)
        })
    }

    /// Returns the thread's line, and then the line of each call that it is inside. A finished thread
    /// has no lines.
    pub fn lines_of(&self, number: usize) -> Vec<usize> {
        let thread = &self.threads[number];
        if thread.state == ThreadState::Finished {
            return Vec::new();
        }
        let callers = thread.callers.iter().rev().map(|frame| frame.next - 1);
        // The call in a `start` is not a place that the thread will come back to.
        let callers =
            callers.filter(|&call| self.program.lambdas.iter().all(|it| it.call != Some(call)));
        let mut lines = vec![self.line_of(thread)];
        lines.extend(callers.map(|call| self.program.lines[call]));
        lines
    }

    /// Returns the thread's locals as text, such as `row=1 mine=3`.
    pub fn locals_in_words(&self, number: usize) -> String {
        let mut shown: Vec<String> = Vec::new();
        for (name, value) in self.locals_of(&self.threads[number]).take(MOST_LOCALS) {
            let local = self.short_text(value).map(|text| format!("{name}={text}"));
            shown.extend(local.filter(|local| !shown.contains(local)));
        }
        shown.join(" ")
    }

    /// Describes the thread's next step, or why the thread cannot step.
    pub fn situation(&self, number: usize) -> String {
        let thread = &self.threads[number];
        match (self.obstacle(number), thread.state) {
            (None, ThreadState::Waiting(_)) => "was notified, and can wake".to_owned(),
            (None, _) => format!("can run line {}", self.line_of(thread)),
            (Some(_), _) if self.can_wake_spuriously(number) && !self.is_deadlocked() => {
                "waits; a step wakes it spuriously".to_owned()
            }
            (Some(Obstacle::Queue { .. }), _) if self.has_luck && !self.is_deadlocked() => {
                "may be queued; step it to pass".to_owned()
            }
            (Some(_), ThreadState::Failed) => "has failed".to_owned(),
            (Some(obstacle), _) => self.obstacle_in_words(obstacle),
        }
    }

    /// Returns words such as "worker-0 waits to be notified, at line 20, called from line 8".
    pub fn place_and_situation(&self, thread: usize) -> String {
        let mut text = format!("{} {}", self.thread_name(thread), self.situation(thread));
        for (line, how) in self.lines_of(thread).iter().zip(["at", "called from"]) {
            text += &format!(", {how} line {line}");
        }
        text.extend(
            self.locks_in_words(thread)
                .map(|locks| format!(", and holds {locks}")),
        );
        text
    }

    /// Returns the locks that the thread holds, such as "locks[0] and the monitor".
    pub fn locks_in_words(&self, thread: usize) -> Option<String> {
        let locks = self.locks_held_by(thread).take(MOST_LOCKS);
        let names: Vec<String> = locks.map(|lock| self.lock_name(lock)).collect();
        (!names.is_empty()).then(|| names.join(" and "))
    }

    /// Explains why a thread is held up by another waiting thread, where the reason is not obvious.
    pub fn why_held_up(&self, thread: usize) -> Option<String> {
        let name = self.thread_name(thread);
        match self.obstacle(thread)? {
            Obstacle::Queue { semaphore, ahead } => Some(format!(
                "{} has {}, which is enough for {name}. But {name} may have joined its queue when there \
                 were too few, behind {}, which wants more. A Semaphore serves its queue in order.",
                self.object_name(semaphore),
                self.text_of(semaphore),
                self.thread_name(ahead)
            )),
            Obstacle::Lock {
                lock,
                holder: Some(holder),
            } => self.why_still_held(lock, holder, name),
            _ => None,
        }
    }

    fn why_still_held(&self, lock: Lock, holder: usize, needer: &str) -> Option<String> {
        let (name, held) = (self.thread_name(holder), self.lock_name(lock));
        match (self.obstacle(holder)?, self.threads[holder].state) {
            (Obstacle::Lock { .. }, _) => None,
            (Obstacle::HasEnded, _) => Some(format!(
                "{name} finished without giving up {held}, which {needer} needs."
            )),
            (_, ThreadState::Waiting(waiting)) => Some(format!(
                "Nested monitors: when {name} began to wait, it gave up only {}. It still holds {held}, \
                 which {needer} needs.",
                self.lock_name(waiting.lock)
            )),
            (obstacle, _) => Some(format!(
                "While {name} {}, it still holds {held}, which {needer} needs.",
                self.obstacle_in_words(obstacle)
            )),
        }
    }

    /// Returns the name of the thread that holds the monitor of the `synchronized` methods.
    pub fn holder_of_the_monitor(&self) -> Option<&str> {
        let hold = self.hold_on(Lock {
            object: THIS,
            kind: LockKind::Monitor,
        })?;
        Some(self.name_or_setup(hold.thread))
    }

    fn obstacle_in_words(&self, obstacle: Obstacle) -> String {
        let name = |object| self.object_name(object);
        match obstacle {
            Obstacle::HasEnded => "has finished".to_owned(),
            Obstacle::Lock { lock, holder } => {
                let has_left = holder.is_some_and(|thread| self.has_finished(thread));
                let remark = if has_left { ", which has finished" } else { "" };
                format!(
                    "waits for {}, held by {}{remark}",
                    self.lock_name(lock),
                    self.name_or_setup(holder)
                )
            }
            Obstacle::Thread(other) => format!("waits for {} to finish", self.thread_name(other)),
            Obstacle::Notify(THIS, LockKind::Monitor) => "waits to be notified".to_owned(),
            Obstacle::Notify(on, LockKind::Monitor) => {
                format!("waits to be notified on {}", name(on))
            }
            Obstacle::Notify(on, LockKind::Explicit) => {
                format!("waits for a signal on {}", name(on))
            }
            Obstacle::Permits { semaphore, wanted } => {
                format!(
                    "waits for {} of {}",
                    plural(wanted as u64, "permit"),
                    name(semaphore)
                )
            }
            Obstacle::Queue { semaphore, ahead } => format!(
                "waits behind {} in the queue of {}",
                self.thread_name(ahead),
                name(semaphore)
            ),
            Obstacle::Barrier(barrier) => {
                format!("waits at {}, with {}", name(barrier), self.text_of(barrier))
            }
            Obstacle::Latch(latch) => format!(
                "waits for {}, which is at {}",
                name(latch),
                self.text_of(latch)
            ),
            Obstacle::FullQueue(queue) => format!("waits for room in {}", name(queue)),
            Obstacle::EmptyQueue(queue) => format!("waits for an item in {}", name(queue)),
        }
    }
}
