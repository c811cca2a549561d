//! Runs a system on one thread, and keeps its history.

use super::{Pick, Picker, Status, System};

pub(crate) struct Scheduler<S: System> {
    pub system: S,
    pub history: Vec<HistoryEntry<S::Step>>,
    picker: Box<dyn Picker<S>>,
    picker_began: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct HistoryEntry<Step> {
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
            picker_began: 0,
        }
    }

    /// Takes one step. Returns `None` if the system has failed, or if the picker picks no actor.
    pub fn step(&mut self) -> Option<&HistoryEntry<S::Step>> {
        if self.system.status() == Status::Failed {
            return None;
        }
        let Pick { actor, time } = self.picker.pick(&self.system)?;
        let time = self.picker_began + time;
        let step = self.system.step(actor);
        self.history.push(HistoryEntry { time, actor, step });
        self.history.last()
    }

    /// Lets another picker choose from now on. The simulated time continues, and is not reset.
    pub fn hand_over_to(&mut self, picker: impl Picker<S> + 'static) {
        self.picker = Box::new(picker);
        self.picker_began = self.now();
    }

    pub fn finish(mut self) -> Scheduler<S> {
        while self.step().is_some() {}
        self
    }

    /// Returns the actors that have stepped, in order.
    pub fn schedule(&self) -> Vec<usize> {
        self.history.iter().map(|entry| entry.actor).collect()
    }

    pub fn now(&self) -> u64 {
        self.history.last().map_or(0, |entry| entry.time)
    }
}
