//! Every schedule, shortest first.
//!
//! Schedules that lead to the same state are followed once. A state is kept whole only until its
//! steps have been tried. After that, its fingerprint and the steps into it are enough.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::graph::Graph;
use super::{Status, System};

/// For the states whose steps have yet to be tried.
const MOST_BYTES: usize = 300_000_000;

#[derive(Clone, Copy)]
pub(crate) struct SearchBudget {
    pub states: usize,
    /// By the system's own estimate and not by a clock, so that a search always ends in the same place.
    pub nanoseconds: usize,
}

pub(crate) struct Search {
    /// How many different ones were reached.
    pub states: usize,
    pub outcome: SearchResult,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum SearchResult {
    /// A shortest schedule that leads to a state that is wanted.
    Found(Vec<usize>),
    /// There is none. But this is a shortest schedule after which no schedule ends.
    Endless(Vec<usize>),
    NoneExists,
    LimitMet(SearchLimit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchLimit {
    States,
    Memory,
    Work,
}

pub(crate) trait Searcher<S: System> {
    /// It is shown each state once.
    fn is_wanted(&mut self, state: &S) -> bool;

    /// All the steps that can be taken from one state.
    fn see_steps(&mut self, _state: &S, _steps: &[S::Step]) {}
}

impl<S: System, F: FnMut(&S) -> bool> Searcher<S> for F {
    fn is_wanted(&mut self, state: &S) -> bool {
        self(state)
    }
}

pub(crate) fn search<S: System + Hash>(
    start: &S,
    budget: SearchBudget,
    searcher: &mut impl Searcher<S>,
) -> Search {
    let mut progress = SearchProgress {
        graph: Graph::default(),
        numbers: HashMap::default(),
        waiting: VecDeque::new(),
        bytes_waiting: 0,
        budget,
    };
    let outcome = progress.run(start, searcher);
    let states = progress.graph.states();
    Search { states, outcome }
}

struct SearchProgress<S> {
    graph: Graph,
    /// Each state's number, by its fingerprint.
    numbers: HashMap<u64, usize>,
    /// The states whose steps have yet to be tried, in the order of their numbers.
    waiting: VecDeque<S>,
    bytes_waiting: usize,
    /// Its nanoseconds are those that are left.
    budget: SearchBudget,
}

impl<S: System + Hash> SearchProgress<S> {
    fn run(&mut self, start: &S, searcher: &mut impl Searcher<S>) -> SearchResult {
        let mut outcome = self.reach(start.clone(), None, searcher);
        let mut steps = Vec::new();
        for from in 0.. {
            let Some(state) = self.waiting.pop_front().filter(|_| outcome.is_none()) else {
                break;
            };
            let bytes = state.bytes();
            self.bytes_waiting -= bytes;
            let goes_on = state.status() == Status::Unfinished;
            for actor in state.ready().filter(|_| goes_on) {
                let mut next = state.clone();
                let step = next.step(actor);
                let cost = bytes / 2 + S::nanoseconds(&step);
                steps.push(step);
                // Once one is found, the other steps from here are taken only for the searcher to see.
                outcome = outcome.or_else(|| self.reach(next, Some((from, actor)), searcher));
                self.budget.nanoseconds = self.budget.nanoseconds.saturating_sub(cost);
                if self.budget.nanoseconds == 0 {
                    outcome.get_or_insert(SearchResult::LimitMet(SearchLimit::Work));
                    break;
                }
            }
            if steps.is_empty() {
                self.graph.mark_as_end(from);
            }
            searcher.see_steps(&state, &steps);
            steps.clear();
        }
        outcome.unwrap_or_else(|| match self.graph.first_state_with_no_end() {
            Some(state) => SearchResult::Endless(self.graph.schedule_to(state)),
            None => SearchResult::NoneExists,
        })
    }

    /// `by` is the state before, and the actor that stepped. Returns the outcome, if this settles it.
    fn reach(
        &mut self,
        mut state: S,
        by: Option<(usize, usize)>,
        searcher: &mut impl Searcher<S>,
    ) -> Option<SearchResult> {
        state.tidy();
        let number = self.graph.states();
        match self.numbers.entry(FixedState::default().hash_one(&state)) {
            Entry::Occupied(known) => {
                self.graph.add_step(by?.0, *known.get());
                return None;
            }
            Entry::Vacant(_) if number == self.budget.states => {
                return Some(SearchResult::LimitMet(SearchLimit::States));
            }
            Entry::Vacant(entry) => entry.insert(number),
        };
        self.graph.add_state(by);
        if searcher.is_wanted(&state) {
            return Some(SearchResult::Found(self.graph.schedule_to(number)));
        }
        self.bytes_waiting += state.bytes();
        self.waiting.push_back(state);
        (self.bytes_waiting > MOST_BYTES).then_some(SearchResult::LimitMet(SearchLimit::Memory))
    }
}
