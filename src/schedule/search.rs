//! Every schedule, shortest first.
//!
//! Schedules that lead to the same state are followed once. A state is kept only as a fingerprint
//! and the step that led to it, and is built again when its turn comes, so memory stays small.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use super::System;

pub(crate) struct Search {
    /// How many different ones were reached.
    pub states: usize,
    pub outcome: SearchResult,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum SearchResult {
    /// A shortest schedule that leads to such a state.
    Found(Vec<usize>),
    NoneExists,
    LimitMet,
}

/// How a state was first reached.
struct Arrival {
    /// The number of the state before it.
    from: usize,
    actor: usize,
}

/// `is_wanted` is shown each state once.
pub(crate) fn search<S: System + Hash>(
    start: &S,
    most_states: usize,
    mut is_wanted: impl FnMut(&S) -> bool,
) -> Search {
    let fingerprint = |state: &S| FixedState::default().hash_one(state);
    let mut seen = HashSet::from([fingerprint(start)]);
    // By state. The start is number 0, and its entry means nothing.
    let mut arrivals = vec![Arrival { from: 0, actor: 0 }];
    let end = |arrivals: &[Arrival], outcome| Search {
        states: arrivals.len(),
        outcome,
    };
    if is_wanted(start) {
        return end(&arrivals, SearchResult::Found(Vec::new()));
    }
    let mut from = 0;
    while from < arrivals.len() {
        let state = start.after(&schedule_to(from, &arrivals));
        for actor in state.ready() {
            let next = state.after(&[actor]);
            if !seen.insert(fingerprint(&next)) {
                continue;
            }
            if arrivals.len() == most_states {
                return end(&arrivals, SearchResult::LimitMet);
            }
            arrivals.push(Arrival { from, actor });
            if is_wanted(&next) {
                let schedule = schedule_to(arrivals.len() - 1, &arrivals);
                return end(&arrivals, SearchResult::Found(schedule));
            }
        }
        from += 1;
    }
    end(&arrivals, SearchResult::NoneExists)
}

fn schedule_to(mut state: usize, arrivals: &[Arrival]) -> Vec<usize> {
    let mut schedule = Vec::new();
    while state != 0 {
        schedule.push(arrivals[state].actor);
        state = arrivals[state].from;
    }
    schedule.reverse();
    schedule
}
