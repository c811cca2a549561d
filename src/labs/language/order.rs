//! Happens-before: which steps of one run had to come before which.
//!
//! Each thread has a clock. Synchronising with another thread merges the other thread's clock into this
//! clock. Any two calls on one object count as ordered. That is a little more than Java promises, so a
//! race may be missed, but a false race is never reported.

use std::collections::HashMap;

use super::code::Value;
use super::machine::{StepEvent, ThreadStep};

pub(super) trait LogicalClock: Clone + Default {
    fn merge(&mut self, other: &Self);
}

/// An object or a `volatile` field through which two threads can synchronise.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Meeting {
    Object(Value),
    Volatile(usize),
}

#[derive(Default)]
pub(super) struct HappensBefore<C> {
    threads: HashMap<usize, C>,
    meetings: HashMap<Meeting, C>,
}

impl<C: LogicalClock> HappensBefore<C> {
    /// Advances the clocks over `step`. `take` is called with the thread's clock, after that clock has
    /// been merged with the clocks of all steps that happen before `step`.
    pub fn follow(&mut self, step: &ThreadStep, take: impl FnOnce(&mut C)) {
        let mut clock = self.threads.remove(&step.thread).unwrap_or_default();
        for event in &step.events {
            let earlier = match *event {
                StepEvent::Library {
                    object: Value::Thread(joined),
                    ..
                } => self.threads.get(&(joined as usize)),
                StepEvent::Access(ref access) if access.is_write => None,
                _ => meeting(event).and_then(|it| self.meetings.get(&it)),
            };
            earlier.inspect(|earlier| clock.merge(earlier));
        }
        take(&mut clock);
        for event in &step.events {
            let later = match *event {
                StepEvent::Started(other) | StepEvent::Freed(other) => {
                    Some(self.threads.entry(other).or_default())
                }
                StepEvent::Access(ref access) if !access.is_write => None,
                _ => meeting(event).map(|it| self.meetings.entry(it).or_default()),
            };
            later.into_iter().for_each(|later| later.merge(&clock));
        }
        self.threads.insert(step.thread, clock);
    }
}

impl Meeting {
    /// Returns the meeting for `thread`. Other threads synchronise with a thread by starting or joining
    /// it.
    pub fn with_thread(thread: usize) -> Meeting {
        Meeting::Object(Value::Thread(thread as u32))
    }
}

impl ThreadStep {
    /// Returns the locks, threads, `volatile` fields and other objects on which this step synchronises.
    pub fn meetings(&self) -> impl Iterator<Item = Meeting> {
        self.events.iter().filter_map(|event| match *event {
            StepEvent::Started(thread) => Some(Meeting::with_thread(thread)),
            _ => meeting(event),
        })
    }
}

fn meeting(event: &StepEvent) -> Option<Meeting> {
    match *event {
        StepEvent::Library { object, .. }
        | StepEvent::Waited(object)
        | StepEvent::Resumed { object, .. } => Some(Meeting::Object(object)),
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
