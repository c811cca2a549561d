//! A breadth-first search of every schedule, so that the shortest schedules come first.
//!
//! Schedules that lead to the same state are followed once. A whole state is kept only until its steps
//! have been tried. After that, the search keeps only the state's fingerprint (a hash) and the steps
//! into the state.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::graph::{Arrival, Graph};
use super::liveness::Liveness;
use super::{Status, System};

/// The memory limit for the states whose steps have yet to be tried.
const MOST_BYTES: usize = 300_000_000;

#[derive(Clone, Copy)]
pub(crate) struct SearchBudget {
    pub states: usize,
    /// The limit on work. The system estimates its own work and no clock is read, so a search always
    /// stops in the same place.
    pub nanoseconds: usize,
    /// Called often, with the number of states so far. The search stops if this returns `false`.
    pub goes_on: fn(usize) -> bool,
}

impl SearchBudget {
    pub const UNLIMITED: SearchBudget = SearchBudget::new(usize::MAX, usize::MAX);

    pub const fn new(states: usize, nanoseconds: usize) -> SearchBudget {
        SearchBudget {
            states,
            nanoseconds,
            goes_on: |_| true,
        }
    }
}

pub(crate) struct Search {
    /// The number of different states that were reached.
    pub states: usize,
    /// The estimated work that was done.
    pub nanoseconds: usize,
    pub outcome: SearchResult,
    /// `true` if nothing was found, and the system is meant to go on for ever, and from some state must do so.
    pub may_never_end: bool,
    /// A schedule to the last state that was reached. No state took more steps to reach.
    pub furthest: Vec<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum SearchResult {
    /// A shortest schedule that leads to a state that is wanted.
    Found(Vec<usize>),
    /// No state is wanted, but liveness fails. After this shortest schedule, the system can never end
    /// or, in a system that goes on for ever, some actor is stuck for good.
    Endless(Vec<usize>),
    NoneExists,
    LimitMet(SearchLimit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchLimit {
    States,
    Memory,
    Work,
    /// One of the system's own limits.
    OfTheSystem,
    Interrupted,
}

pub(crate) trait Searcher<S: System> {
    /// Returns `true` to stop the search at `state`. Called once for each state.
    fn is_wanted(&mut self, state: &S) -> bool;

    /// Called with all the steps that can be taken from a state.
    fn see_steps(&mut self, _state: &S, _steps: Vec<S::Step>) {}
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
        liveness: Liveness::default(),
        numbers: HashMap::default(),
        waiting: VecDeque::new(),
        bytes_waiting: 0,
        budget,
    };
    let outcome = progress.run(start, searcher);
    let states = progress.graph.states();
    let furthest = progress.graph.schedule_to(states - 1);
    Search {
        states,
        nanoseconds: budget.nanoseconds - progress.budget.nanoseconds,
        may_never_end: outcome == SearchResult::NoneExists
            && progress.liveness.may_never_end(&progress.graph),
        outcome,
        furthest,
    }
}

struct SearchProgress<S> {
    graph: Graph,
    liveness: Liveness,
    /// Each state's number, by its fingerprint.
    numbers: HashMap<u64, usize>,
    /// The states whose steps have yet to be tried, in the order of their numbers.
    waiting: VecDeque<S>,
    bytes_waiting: usize,
    /// `budget.nanoseconds` counts down as the search works.
    budget: SearchBudget,
}

impl<S: System + Hash> SearchProgress<S> {
    fn run(&mut self, start: &S, searcher: &mut impl Searcher<S>) -> SearchResult {
        let mut outcome = self.reach(start.clone(), None, searcher);
        let mut from = 0;
        while outcome.is_none()
            && let Some(state) = self.waiting.pop_front()
        {
            outcome = self.try_every_step(&state, from, searcher);
            from += 1;
        }
        outcome.unwrap_or_else(|| match self.liveness.first_hopeless_state(&self.graph) {
            Some(state) => SearchResult::Endless(self.graph.schedule_to(state)),
            None => SearchResult::NoneExists,
        })
    }

    /// Tries each step from `state`, whose number is `from`. Returns a result if the search should stop.
    fn try_every_step(
        &mut self,
        state: &S,
        from: usize,
        searcher: &mut impl Searcher<S>,
    ) -> Option<SearchResult> {
        if !(self.budget.goes_on)(self.graph.states()) {
            return Some(SearchResult::LimitMet(SearchLimit::Interrupted));
        }
        let bytes = state.bytes();
        self.bytes_waiting -= bytes;
        let is_unfinished = state.status() == Status::Unfinished;
        let mut outcome = None;
        let mut steps = Vec::new();
        let mut turns = Vec::new();
        // Steps that can be put off are skipped. If every other step needs luck, the first of them is followed
        // after all, so that the search does not stop here.
        let mut put_off = None;
        let mut has_moved = false;
        for actor in state.ready().filter(|_| is_unfinished) {
            let needs_luck = state.needs_luck(actor);
            let mut next = state.clone();
            let step = next.step(actor);
            let cost = bytes / 2 + S::nanoseconds(&step);
            if state.goes_on_for_ever() && !needs_luck {
                turns.extend(S::turns_finished(&step));
            }
            let arrival = Arrival {
                from,
                actor,
                needs_luck,
            };
            if S::can_be_put_off(&step) {
                put_off.get_or_insert((next, arrival));
            } else {
                has_moved |= !needs_luck;
                // Once there is an outcome, the other steps are taken only for the searcher to see.
                outcome = outcome.or_else(|| self.reach(next, Some(arrival), searcher));
            }
            steps.push(step);
            self.budget.nanoseconds = self.budget.nanoseconds.saturating_sub(cost);
            if self.budget.nanoseconds == 0 {
                outcome.get_or_insert(SearchResult::LimitMet(SearchLimit::Work));
                break;
            }
        }
        if let Some((next, arrival)) = put_off.filter(|_| !has_moved) {
            outcome = outcome.or_else(|| self.reach(next, Some(arrival), searcher));
        }
        if steps.is_empty() {
            self.liveness.note_end(from);
        }
        if state.goes_on_for_ever() {
            let at_rest = (0..state.actors()).filter(|&actor| state.is_at_rest(actor));
            self.liveness
                .note_progress(state.actors(), at_rest.chain(turns));
        }
        searcher.see_steps(state, steps);
        outcome
    }

    /// Records that `state` was reached. Returns a result if the search should stop.
    fn reach(
        &mut self,
        mut state: S,
        arrival: Option<Arrival>,
        searcher: &mut impl Searcher<S>,
    ) -> Option<SearchResult> {
        state.tidy();
        let number = self.graph.states();
        match self.numbers.entry(FixedState::default().hash_one(&state)) {
            Entry::Occupied(known) => {
                self.graph.add_step(arrival?, *known.get());
                return None;
            }
            Entry::Vacant(_) if number == self.budget.states => {
                return Some(SearchResult::LimitMet(SearchLimit::States));
            }
            Entry::Vacant(entry) => entry.insert(number),
        };
        self.graph.add_state(arrival);
        if state.has_outgrown_a_limit() {
            return Some(SearchResult::LimitMet(SearchLimit::OfTheSystem));
        }
        if searcher.is_wanted(&state) {
            return Some(SearchResult::Found(self.graph.schedule_to(number)));
        }
        self.bytes_waiting += state.bytes();
        self.waiting.push_back(state);
        (self.bytes_waiting > MOST_BYTES).then_some(SearchResult::LimitMet(SearchLimit::Memory))
    }
}
