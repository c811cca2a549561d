//! A quicker search, for a program that should have no data race.
//!
//! Between two steps of synchronisation, a thread takes a stretch of plain steps. If no two threads
//! can be about to take stretches that conflict, the program has no data race, and it makes no difference
//! how the steps inside the stretches are mixed. So a search can take each stretch as one step.

use crate::labs::Playable;
use crate::labs::findings::SearchFindings;
use crate::labs::language::{Machine, ThreadStep};
use crate::labs::schedule::{Move, Searcher, Status, System};
use crate::labs::threads::races::note_races;

/// A stretch is cut off at this length, since a thread that spins on a plain field never ends its
/// stretch. Cutting a stretch short is safe, and only adds states.
const LONGEST_STRETCH: usize = 200;

#[derive(Clone, Hash)]
pub(super) struct InStretches(pub Machine);

impl InStretches {
    /// Turns a schedule of stretches into the same schedule in ordinary steps.
    pub fn in_ordinary_steps(mut self, schedule: &[usize]) -> Vec<usize> {
        let steps = schedule.iter().flat_map(|&thread| self.step(thread));
        steps.map(|step| step.picked()).collect()
    }
}

impl System for InStretches {
    type Step = Vec<ThreadStep>;

    fn actors(&self) -> usize {
        self.0.actors()
    }

    fn choices(&self, thread: usize) -> usize {
        self.0.choices(thread)
    }

    fn can_step(&self, thread: usize) -> bool {
        self.0.can_step(thread)
    }

    fn needs_luck(&self, thread: usize) -> bool {
        self.0.needs_luck(thread)
    }

    fn step(&mut self, picked: usize) -> Vec<ThreadStep> {
        let (machine, thread) = (&mut self.0, Move::of(picked).actor);
        let is_plain = machine.is_before_a_plain_step(thread);
        let mut steps = vec![machine.step(picked)];
        while is_plain && machine.is_before_a_plain_step(thread) && steps.len() < LONGEST_STRETCH {
            steps.push(machine.step(thread));
        }
        steps
    }

    fn status(&self) -> Status {
        self.0.status()
    }

    fn has_outgrown_a_limit(&self) -> bool {
        self.0.has_outgrown_a_limit()
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }

    fn nanoseconds(steps: &Vec<ThreadStep>) -> usize {
        const FOR_EACH_STEP: usize = 300;
        steps
            .iter()
            .map(|it| FOR_EACH_STEP + Machine::nanoseconds(it))
            .sum()
    }

    fn tidy(&mut self) {
        self.0.tidy();
    }
}

/// Stops a search at the first failure or data race.
#[derive(Default)]
pub(super) struct FirstFault(pub SearchFindings);

impl Searcher<InStretches> for FirstFault {
    fn is_wanted(&mut self, state: &InStretches) -> bool {
        state.0.has_failed() || !self.0.races.is_empty()
    }

    fn see_steps(&mut self, state: &InStretches, stretches: Vec<Vec<ThreadStep>>) {
        let steps: Vec<ThreadStep> = stretches.into_iter().flatten().collect();
        note_races(&state.0, &steps, &mut self.0);
    }
}
