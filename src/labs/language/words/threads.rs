//! Threads in words: where each thread is, and why a thread waits.

use super::Narrator;
use crate::labs::language::class::Known;
use crate::labs::language::code::LIBRARY_LINE;
use crate::labs::language::machine::{Lock, Obstacle, ThreadState};
use crate::labs::language::primitives::LockKind;
use crate::labs::language::value::{STATICS, Value};
use crate::labs::schedule::System;

const MOST_LOCKS: usize = 3;
const MOST_LOCALS: usize = 8;

impl<'a> Narrator<'a> {
    pub(super) fn name_or_setup(&self, thread: Option<usize>) -> &'a str {
        thread.map_or("code outside the threads", |it| {
            self.machine.thread_name(it)
        })
    }

    /// Returns the thread's line, and then the line of each call that it is inside. A finished thread
    /// has no lines.
    pub fn lines_of(&self, thread: usize) -> Vec<usize> {
        let mut positions = self
            .machine
            .thread(thread)
            .positions()
            .filter(|&it| self.program.lines[it] != LIBRARY_LINE);
        // The one call in a lambda is not a place that the thread will come back to.
        let calls = Vec::from_iter(
            self.program
                .classes
                .iter()
                .filter_map(|it| it.thread_name.as_ref()?.call),
        );
        let own = positions.next();
        own.into_iter()
            .chain(positions.filter(|it| !calls.contains(it)))
            .map(|it| self.program.lines[it])
            .collect()
    }

    /// Returns the thread's locals as text, such as `row=1 mine=3`.
    pub fn locals_in_words(&self, thread: usize) -> String {
        let mut shown: Vec<String> = Vec::new();
        for (name, value) in self
            .locals_of(self.machine.thread(thread))
            .take(MOST_LOCALS)
        {
            let local = self
                .short_text(value)
                .filter(|_| value != Value::Null)
                .map(|text| format!("{name}={text}"));
            shown.extend(local.filter(|local| !shown.contains(local)));
        }
        shown.join(" ")
    }

    /// Describes the thread's next step, or why the thread cannot step.
    pub fn situation(&self, number: usize) -> String {
        let (machine, thread) = (self.machine, self.machine.thread(number));
        match (machine.obstacle(number), thread.state) {
            (None, _) if machine.can_time_out_in_a_line(number) && machine.has_luck => {
                format!("queued: type {number} to time out, {number}=1 to jump the queue")
            }
            (None, _) if machine.can_miss_its_interrupt(number) => {
                format!("interrupted: type {number} to throw, {number}=1 to go on")
            }
            (None, _) if machine.time_limit_of(number).is_some() => {
                "waits; step it to time out".to_owned()
            }
            (None, ThreadState::Waiting(waiting)) if waiting.is_notified() => {
                "was notified, and can wake".to_owned()
            }
            (None, ThreadState::Waiting(_) | ThreadState::Parked { .. }) => {
                "can stop waiting".to_owned()
            }
            (None, _) if machine.choices(number) > 1 => format!(
                "has a choice: type {number}=0 to {number}={}",
                machine.choices(number) - 1
            ),
            (None, _) => thread
                .line(self.program)
                .map_or("can go on".to_owned(), |line| {
                    format!("can run line {line}")
                }),
            (Some(_), _) if machine.can_wake_spuriously(number) && !machine.is_deadlocked() => {
                "waits; a step wakes it spuriously".to_owned()
            }
            (Some(Obstacle::Line { .. }), _) if machine.has_luck && !machine.is_deadlocked() => {
                "may be queued; a step skips the queue".to_owned()
            }
            (Some(_), ThreadState::Failed) => "has failed".to_owned(),
            (Some(obstacle), _) => self.obstacle_in_words(obstacle),
        }
    }

    /// Returns words such as "worker-0 waits to be notified, at line 20, called from line 8".
    pub fn place_and_situation(&self, thread: usize) -> String {
        let mut text = format!(
            "{} {}",
            self.machine.thread_name(thread),
            self.situation(thread)
        );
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
        let locks = self.machine.locks_held_by(thread).take(MOST_LOCKS);
        let names = Vec::from_iter(locks.map(|lock| self.lock_name(lock)));
        (!names.is_empty()).then(|| names.join(" and "))
    }

    /// Returns `true` if the thread holds the monitor of an `Integer`, or of another box.
    pub fn locks_a_boxed_value(&self, thread: usize) -> bool {
        let boxes = [
            Known::Integer,
            Known::Long,
            Known::Boolean,
            Known::Character,
        ];
        let is_a_box = |object| boxes.iter().any(|&class| self.machine.is_a(object, class));
        self.machine
            .locks_held_by(thread)
            .any(|lock| is_a_box(lock.object))
    }

    /// Explains why a thread is held up by another waiting thread, where the reason is not obvious.
    pub fn why_held_up(&self, thread: usize) -> Option<String> {
        let name = self.machine.thread_name(thread);
        match self.machine.obstacle(thread)? {
            Obstacle::Line { on, ahead } if self.machine.is_a(on, Known::Semaphore) => {
                Some(format!(
                    "{} has {}, which is enough for {name}. But {name} may have joined its queue when there \
                 were too few, behind {}, which wants more. A Semaphore serves its queue in order.",
                    self.object_name(on),
                    self.text_of(on),
                    self.machine.thread_name(ahead)
                ))
            }
            Obstacle::Line { on, ahead } => Some(format!(
                "{} waits for the write lock of {}. While a writer waits, a new reader such as {name} must wait too.",
                self.machine.thread_name(ahead),
                self.object_name(on)
            )),
            Obstacle::Lock {
                lock,
                holder: Some(holder),
            } => self.why_still_held(lock, holder, name),
            _ => None,
        }
    }

    fn why_still_held(&self, lock: Lock, holder: usize, needer: &str) -> Option<String> {
        let (name, held) = (self.machine.thread_name(holder), self.lock_name(lock));
        match (
            self.machine.obstacle(holder)?,
            self.machine.thread(holder).state,
        ) {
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

    /// Returns the name of the thread that holds the monitor of a lab's `synchronized` methods.
    pub fn holder_of_the_monitor(&self) -> Option<&'a str> {
        let holder = self.machine.holders_of(Lock::monitor(STATICS)).next()?;
        Some(self.name_or_setup(holder))
    }

    fn obstacle_in_words(&self, obstacle: Obstacle) -> String {
        let name = |object| self.object_name(object);
        let thread_name = |thread| self.machine.thread_name(thread);
        match obstacle {
            Obstacle::HasEnded => "has finished".to_owned(),
            Obstacle::Lock { lock, holder } => {
                let has_left = holder.is_some_and(|thread| self.machine.has_finished(thread));
                let remark = if has_left { ", which has finished" } else { "" };
                format!(
                    "waits for {}, held by {}{remark}",
                    self.lock_name(lock),
                    self.name_or_setup(holder)
                )
            }
            Obstacle::Thread(other) => format!("waits for {} to finish", thread_name(other)),
            Obstacle::Notify(STATICS, LockKind::Monitor) => "waits to be notified".to_owned(),
            Obstacle::Notify(on, LockKind::Monitor) if self.machine.is_a(on, Known::Thread) => {
                format!("waits for {} to finish or notify", name(on))
            }
            Obstacle::Notify(on, LockKind::Monitor) => {
                format!("waits to be notified on {}", name(on))
            }
            Obstacle::Notify(on, LockKind::Explicit) => {
                format!("waits for a signal on {}", name(on))
            }
            Obstacle::Guard { guard, on, it } => {
                self.fill_in(&self.program.guards[guard].words, on, it)
            }
            Obstacle::Line { on, ahead } => format!(
                "waits behind {} in the queue of {}",
                thread_name(ahead),
                name(on)
            ),
            Obstacle::Barrier(barrier) => {
                format!("waits at {}, with {}", name(barrier), self.text_of(barrier))
            }
            Obstacle::SetUp { class, by } => {
                format!(
                    "waits for {} to finish the static initialisers of {}",
                    thread_name(by),
                    self.program.class(class).name
                )
            }
        }
    }
}
