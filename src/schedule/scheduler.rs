//! Runs a system on one thread, and keeps its history.

use super::{Picker, Status, System, Turn};

pub(crate) struct Scheduler<S: System> {
    pub system: S,
    pub history: Vec<Entry<S::Step>>,
    picker: Box<dyn Picker<S>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry<Step> {
    pub time: u64,
    pub actor: usize,
    pub step: Step,
}

impl<S: System> Scheduler<S> {
    pub fn new(system: S, picker: impl Picker<S> + 'static) -> Scheduler<S> {
        Scheduler {
            system,
            history: Vec::new(),
            picker: Box::new(picker),
        }
    }

    /// `None` when the system has failed, or no one is picked.
    pub fn step(&mut self) -> Option<&Entry<S::Step>> {
        if self.system.status() == Status::Failed {
            return None;
        }
        let Turn { actor, time } = self.picker.pick(&self.system)?;
        let step = self.system.step(actor);
        self.history.push(Entry { time, actor, step });
        self.history.last()
    }

    pub fn now(&self) -> u64 {
        self.history.last().map_or(0, |entry| entry.time)
    }
}
