//! Threads and steps in words. Each phrase follows a thread's name.

use super::locks::Lock;
use super::step::{Access, StepEvent, ThreadStep};
use super::thread::ThreadState;
use super::waiting::Obstacle;
use super::{Machine, THIS};
use crate::language::code::Value;
use crate::language::library::{LifeFunction, LockKind, Operation};
use crate::words::{as_text, clipped, plural};

const MOST_PHRASES: usize = 3;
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

    /// Its line, and then those of the calls that it is inside. A thread that has finished has none.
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

    /// Such as `row=1 mine=3`.
    pub fn locals_in_words(&self, number: usize) -> String {
        let mut shown: Vec<String> = Vec::new();
        for (name, value) in self.locals_of(&self.threads[number]).take(MOST_LOCALS) {
            let local = self.short_text(value).map(|text| format!("{name}={text}"));
            shown.extend(local.filter(|local| !shown.contains(local)));
        }
        shown.join(" ")
    }

    /// What it can do next, or why it can do nothing.
    pub fn situation(&self, number: usize) -> String {
        let thread = &self.threads[number];
        match (self.obstacle(number), thread.state) {
            (None, ThreadState::Waiting(_)) => "was notified, and can wake".to_owned(),
            (None, _) => format!("can run line {}", self.line_of(thread)),
            (Some(_), _) if self.can_wake_spuriously(number) && !self.is_deadlocked() => {
                "waits; a step wakes it spuriously".to_owned()
            }
            (Some(Obstacle::Queue { .. }), _) if self.has_luck && !self.is_deadlocked() => {
                "may be queued; a step takes a permit".to_owned()
            }
            (Some(_), ThreadState::Failed) => "has failed".to_owned(),
            (Some(obstacle), _) => self.obstacle_in_words(obstacle),
        }
    }

    /// Such as "worker-0 waits to be notified, at line 20, called from line 8".
    pub fn place_and_situation(&self, thread: usize) -> String {
        let mut text = format!("{} {}", self.thread_name(thread), self.situation(thread));
        for (line, how) in self.lines_of(thread).iter().zip(["at", "called from"]) {
            text += &format!(", {how} line {line}");
        }
        text
    }

    /// Of the monitor that `synchronized` methods share.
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

    /// What a step did. Ask this of the machine just after that step.
    pub fn describe_step(&self, step: &ThreadStep) -> String {
        let is_a_call = step
            .events
            .iter()
            .any(|event| matches!(event, StepEvent::Library { .. }));
        let mut phrases: Vec<String> = Vec::new();
        for event in &step.events {
            let phrase = match event {
                StepEvent::Access(access) if !is_a_call => self.access_in_words(access, step),
                _ => self.event_in_words(event),
            };
            phrases.extend(phrase.filter(|phrase| !phrases.contains(phrase)));
        }
        if phrases.len() > MOST_PHRASES {
            // The last is most often the write, which matters most.
            phrases.splice(MOST_PHRASES - 1..phrases.len() - 1, ["…".to_owned()]);
        }
        match phrases.is_empty() {
            true if self.failure.is_some() => "fails".to_owned(),
            true => "reads an array".to_owned(),
            false => phrases.join(", "),
        }
    }

    fn access_in_words(&self, access: &Access, step: &ThreadStep) -> Option<String> {
        let value = access.value?;
        let is_a_lookup =
            matches!(value, Value::Object(_)) && !access.is_write && step.events.len() > 1;
        if is_a_lookup {
            return None;
        }
        let (name, value) = (self.name_of_place(access.places.start), self.text_of(value));
        Some(match access.is_write {
            true => format!("writes {name} = {value}"),
            false => format!("reads {name}: {value}"),
        })
    }

    fn event_in_words(&self, event: &StepEvent) -> Option<String> {
        Some(match *event {
            StepEvent::Library {
                operation,
                object,
                argument,
                result,
            } => self.call_in_words(operation, object, argument, result),
            StepEvent::Resumed {
                is_spurious: true, ..
            } => "wakes, though no one notified it".to_owned(),
            StepEvent::Resumed { object, kind, .. } => format!(
                "wakes, and takes {} again",
                self.lock_name(Lock { object, kind })
            ),
            StepEvent::Started(thread) => format!("starts {}", self.thread_name(thread)),
            StepEvent::Called {
                function: LifeFunction::Swap,
                ..
            } => "swaps the boards".to_owned(),
            StepEvent::Called {
                function: LifeFunction::Sum,
                ..
            } => "reads the arrays for add".to_owned(),
            StepEvent::Called {
                function: LifeFunction::StoreSum,
                ..
            } => "writes the sums".to_owned(),
            StepEvent::Called { function, result } => {
                format!("gets {} from {}", self.text_of(result), function.name())
            }
            StepEvent::Printed(ref part) => {
                let lines: Vec<&str> = self.printed[part.clone()].lines().collect();
                format!("prints {}", clipped(&as_text(&lines.join(" ")), 30))
            }
            _ => return None,
        })
    }

    fn call_in_words(
        &self,
        operation: Operation,
        object: Value,
        argument: Value,
        result: Value,
    ) -> String {
        let name = self.object_name(object);
        let lock = |kind| self.lock_name(Lock { object, kind });
        let (given, got, now) = (
            self.text_of(argument),
            self.text_of(result),
            self.text_of(object),
        );
        match (operation, result) {
            (Operation::Lock(kind), _) => format!("takes {}", lock(kind)),
            (Operation::Unlock(kind), _) => format!("gives up {}", lock(kind)),
            (Operation::TryLock, Value::Boolean(true)) => format!("takes {name}"),
            (Operation::TryLock, _) => format!("finds {name} taken"),
            (Operation::Wait(LockKind::Monitor), _) => {
                format!("gives up {}, and waits", lock(LockKind::Monitor))
            }
            (Operation::Wait(_), _) => format!("waits on {name}"),
            (Operation::Notify(_), Value::Thread(_)) => format!("signals {got} on {name}"),
            (Operation::Notify(_), Value::Null) => format!("signals {name}, but no one is waiting"),
            (Operation::Notify(_) | Operation::NotifyAll(_), Value::Int(0)) => {
                "notifies, but no one is waiting".to_owned()
            }
            (Operation::Notify(_) | Operation::NotifyAll(_), Value::Int(1)) => {
                "notifies the one thread that waits".to_owned()
            }
            (Operation::Notify(_), _) => format!("notifies one of {got} threads"),
            (Operation::NotifyAll(_), _) => format!("notifies {got} threads"),
            (Operation::NewCondition, _) => format!("makes a condition of {name}"),
            (Operation::Join, _) => format!("joins {name}"),
            (Operation::Acquire, _) => format!("acquires {name}, leaving {now}"),
            (Operation::Release, _) => format!("releases {name}, making {now}"),
            (Operation::AwaitBarrier, Value::Int(0)) => format!("opens {name}"),
            (Operation::AwaitBarrier, _) => format!("waits at {name}"),
            (Operation::CountDown, _) => format!("counts {name} down to {now}"),
            (Operation::AwaitLatch, _) => format!("passes {name}"),
            (Operation::Get, _) => format!("gets {name}: {got}"),
            (Operation::CompareAndSet, Value::Boolean(false)) => {
                format!("finds {name} is {now}, and not {given}")
            }
            (Operation::Set | Operation::AddAndGet | Operation::CompareAndSet, _) => {
                format!("sets {name} to {now}")
            }
            (Operation::GetAndSet, _) => format!("sets {name} from {got} to {now}"),
            (Operation::Put, _) => format!("puts {given} in {name}"),
            (Operation::Take, _) => format!("takes {got} from {name}"),
        }
    }
}
