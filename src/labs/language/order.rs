//! Happens-before: which steps of one run had to come before which.
//!
//! Each thread has a clock. Synchronising with another thread merges the other thread's clock into this
//! clock. Any two calls on one object count as ordered. That is a little more than Java promises, so a
//! race may be missed, but a false race is never reported.

use std::collections::HashMap;

use super::machine::{Machine, Obstacle, StepEvent, ThreadStep};
use super::primitives::Operation;
use super::value::Value;

pub(super) trait LogicalClock: Clone + Default {
    fn merge(&mut self, other: &Self);
}

/// An object, a thread or a `volatile` field through which two threads can synchronise.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Meeting {
    Object(Value),
    /// Other threads synchronise with a thread by starting or joining it.
    Thread(usize),
    Volatile(usize),
}

#[derive(Default)]
pub(super) struct HappensBefore<C> {
    threads: HashMap<usize, C>,
    meetings: HashMap<Meeting, C>,
    /// The static initialisers of a class happen before any use of the class.
    set_ups: C,
}

impl<C: LogicalClock> HappensBefore<C> {
    /// Advances the clocks over `step`. `take` is called with the thread's clock, after that clock has
    /// been merged with the clocks of all steps that happen before `step`.
    pub fn follow(&mut self, step: &ThreadStep, take: impl FnOnce(&mut C)) {
        let mut clock = self.threads.remove(&step.thread).unwrap_or_default();
        clock.merge(&self.set_ups);
        for event in &step.events {
            let earlier = match *event {
                StepEvent::Joined(joined) => self.threads.get(&joined),
                StepEvent::Access(ref access) if access.is_write => None,
                _ => meeting(event).and_then(|it| self.meetings.get(&it)),
            };
            earlier.inspect(|earlier| clock.merge(earlier));
        }
        take(&mut clock);
        for event in &step.events {
            let later = match *event {
                StepEvent::Started(other)
                | StepEvent::Freed(other)
                | StepEvent::Interrupted(other) => Some(self.threads.entry(other).or_default()),
                StepEvent::EndedSetUp => Some(&mut self.set_ups),
                StepEvent::Access(ref access) if !access.is_write => None,
                _ => meeting(event).map(|it| self.meetings.entry(it).or_default()),
            };
            later.into_iter().for_each(|later| later.merge(&clock));
        }
        self.threads.insert(step.thread, clock);
    }
}

impl Meeting {
    /// Returns the lock, the thread or the other object for which `thread` waits.
    pub fn awaited_by(thread: usize, machine: &Machine) -> Option<Meeting> {
        Some(match machine.obstacle(thread)? {
            Obstacle::HasEnded => return None,
            Obstacle::Thread(other) | Obstacle::SetUp { by: other, .. } => Meeting::Thread(other),
            Obstacle::Lock { lock, .. } => Meeting::Object(lock.object),
            Obstacle::Notify(on, _)
            | Obstacle::Barrier(on)
            | Obstacle::Guard { on, .. }
            | Obstacle::Line { on, .. } => Meeting::Object(on),
        })
    }
}

impl ThreadStep {
    /// Returns the locks, threads, `volatile` fields and other objects on which this step synchronises.
    pub fn meetings(&self) -> impl Iterator<Item = Meeting> {
        self.events.iter().filter_map(|event| match *event {
            StepEvent::Started(thread) | StepEvent::Joined(thread) => Some(Meeting::Thread(thread)),
            _ => meeting(event),
        })
    }
}

fn meeting(event: &StepEvent) -> Option<Meeting> {
    match *event {
        StepEvent::Synchronised {
            object: Value::Null,
            ..
        }
        | StepEvent::Synchronised {
            operation: Operation::Draw | Operation::Join,
            ..
        } => None,
        StepEvent::Synchronised { object, .. } | StepEvent::Waited(object) => {
            Some(Meeting::Object(object))
        }
        StepEvent::Resumed { lock, .. } => Some(Meeting::Object(lock.object)),
        StepEvent::Access(ref access) if access.is_volatile => {
            Some(Meeting::Volatile(access.places.start))
        }
        _ => None,
    }
}

impl LogicalClock for u64 {
    fn merge(&mut self, other: &u64) {
        *self = (*self).max(*other);
    }
}

/// Returns the time that `steps` would take if each step waited only for the steps that happen before
/// it.
pub(crate) fn time_with_a_core_each(
    steps: &[ThreadStep],
    cost: impl Fn(&ThreadStep) -> u64,
) -> u64 {
    let mut order = HappensBefore::<u64>::default();
    let mut end = 0;
    for step in steps {
        order.follow(step, |time| {
            *time += cost(step);
            end = end.max(*time);
        });
    }
    end
}
