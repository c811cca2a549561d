//! Choosing the steps to show: the steps that an explanation mentions, and every step of synchronisation
//! on the objects that are involved.

use std::collections::{BTreeSet, HashSet};

use super::run::{ProgramRun, RunEnding};
use crate::labs::language::{Meeting, ThreadStep};
use crate::labs::schedule::System;

/// A run of no more steps than this is shown whole.
const SHORT_RUN: usize = 10;
const MOST_STEPS: usize = 40;

pub(super) struct KeySteps {
    /// The indexes of the chosen steps in the run.
    pub shown: BTreeSet<usize>,
    /// How many earlier steps of synchronisation did not fit.
    pub left_out: usize,
}

impl KeySteps {
    pub fn all(run: &ProgramRun) -> KeySteps {
        KeySteps {
            shown: (0..run.steps.len()).collect(),
            left_out: 0,
        }
    }

    /// Chooses the `mentioned` steps and the related synchronisation. If no step is mentioned, the last
    /// few steps are used.
    pub fn around(run: &ProgramRun, mut mentioned: BTreeSet<usize>) -> KeySteps {
        let taken = run.steps.len();
        if taken <= SHORT_RUN {
            return KeySteps::all(run);
        }
        if mentioned.is_empty() {
            mentioned.extend(taken - SHORT_RUN..taken);
        }
        let involved = involved(run, &mentioned);
        let end = match run.failure() {
            Some(_) => taken,
            None => mentioned.last().copied().unwrap_or(0),
        };
        let is_involved =
            |step: &usize| run.steps[*step].meetings().any(|it| involved.contains(&it));
        let mut latest_first = (0..end)
            .rev()
            .filter(|step| !mentioned.contains(step))
            .filter(is_involved);
        let room = MOST_STEPS.saturating_sub(mentioned.len());
        let mut shown: BTreeSet<usize> = latest_first.by_ref().take(room).collect();
        let left_out = latest_first.count();
        shown.extend(&mentioned);
        KeySteps { shown, left_out }
    }
}

/// Returns the objects whose synchronisation is shown. In a stuck run, these are the objects that
/// threads wait for. In any other run, they are all the objects on which the blamed threads synchronise.
fn involved(run: &ProgramRun, mentioned: &BTreeSet<usize>) -> HashSet<Meeting> {
    if run.end.is_deadlocked() || run.ending == RunEnding::Endless {
        let awaited =
            (0..run.end.actors()).filter_map(|thread| Meeting::awaited_by(thread, &run.end));
        let awaited: HashSet<Meeting> = awaited.collect();
        // A step on a condition is also a step on its lock, so the lock is involved too.
        let is_on_one = |step: &&ThreadStep| step.meetings().any(|it| awaited.contains(&it));
        let linked = run
            .steps
            .iter()
            .filter(is_on_one)
            .flat_map(|it| it.meetings());
        return linked.chain(awaited.iter().copied()).collect();
    }
    let blamed: HashSet<usize> = mentioned.iter().map(|&it| run.steps[it].thread).collect();
    let their_steps = run.steps.iter().filter(|it| blamed.contains(&it.thread));
    let their_starts = blamed.iter().map(|&thread| Meeting::Thread(thread));
    let their_objects = their_steps.flat_map(|step| step.meetings());
    their_objects.chain(their_starts).collect()
}
