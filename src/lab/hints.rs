//! The next step on a way to the failure.

use super::{Experiment, Playable};
use crate::schedule::{Scheduler, SearchResult, Turns, search};
use crate::words::plural;

/// Both are divided by the board's cells, so that a hint takes about a second.
const MOST_STATES: usize = 400_000;
const MOST_SEEDS: usize = 4_000;

pub(super) struct Hints {
    most_states: usize,
    most_seeds: u64,
    /// A whole schedule that fails. It is kept, so that each hint goes on from the last.
    plan: Vec<usize>,
}

impl Hints {
    pub fn new(experiment: &Experiment) -> Hints {
        let cells = experiment.board.size().cells();
        Hints {
            most_states: MOST_STATES / cells,
            most_seeds: (MOST_SEEDS / cells) as u64 / experiment.generations + 1,
            plan: Vec::new(),
        }
    }

    /// `so_far` has led to `now`, which has not failed.
    pub fn for_position<S: Playable>(&mut self, now: &S, so_far: &[usize]) -> String {
        if self.plan.len() <= so_far.len() || !self.plan.starts_with(so_far) {
            match self.way_to_fail(now) {
                Ok(rest) => self.plan = [so_far, &rest].concat(),
                Err(why) if so_far.is_empty() => return format!("Hint: {why}."),
                Err(why) => return format!("Hint: {why}. Undo, and ask again."),
            }
        }
        let rest = &self.plan[so_far.len()..];
        let steps = plural(rest.len() as u64, "step");
        format!("Hint: step {}. It can fail in {steps}.", now.name(rest[0]))
    }

    fn way_to_fail<S: Playable>(&self, now: &S) -> Result<Vec<usize>, &'static str> {
        match search(now, self.most_states, S::has_failed).outcome {
            SearchResult::Found(rest) => Ok(rest),
            SearchResult::NoneExists => Err("no schedule from here fails"),
            SearchResult::LimitMet => (0..self.most_seeds)
                .filter_map(|seed| failure_by_seed(now, seed))
                .min_by_key(Vec::len)
                .ok_or(
                    "there are too many schedules to try them all, and none that was tried fails",
                ),
        }
    }
}

fn failure_by_seed<S: Playable>(now: &S, seed: u64) -> Option<Vec<usize>> {
    let run = Scheduler::new(now.clone(), Turns::new(seed)).finish();
    let mut schedule = run.system.has_failed().then(|| run.schedule())?;
    // Others may have stepped on after a deadlock had formed.
    let lengths: Vec<usize> = (0..schedule.len()).collect();
    let needed = lengths.partition_point(|&steps| !now.after(&schedule[..steps]).has_failed());
    schedule.truncate(needed);
    Some(schedule)
}
