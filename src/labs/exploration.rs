//! Choosing between the ordinary search, which finds shortest schedules and every race, and the quick
//! search, which reaches much further.

use super::Playable;
use super::findings::{QuickSearch, SearchFindings};
use crate::labs::schedule::{Search, SearchBudget, SearchLimit, SearchResult, Searcher, search};

/// A lab with no more states than this gets only the ordinary search, whose states a student can count.
const STATES_OF_A_SMALL_LAB: usize = 10_000;

/// The result of searching every schedule.
pub(super) struct Exploration {
    pub search: Search,
    pub findings: SearchFindings,
    /// `true` if the result comes from the quick search, so that a failing schedule may not be a shortest.
    pub is_quick: bool,
}

impl<S: Playable> Searcher<S> for SearchFindings {
    fn is_wanted(&mut self, state: &S) -> bool {
        state.note_state(self);
        state.has_failed()
    }

    fn see_steps(&mut self, state: &S, steps: Vec<S::Step>) {
        state.note_steps(&steps, self);
    }
}

impl Exploration {
    pub fn of<S: Playable>(start: &S, budget: SearchBudget) -> Exploration {
        let states = budget.states.min(STATES_OF_A_SMALL_LAB);
        let small = Exploration::ordinary(start, SearchBudget { states, ..budget });
        match small.limit() {
            Some(SearchLimit::States | SearchLimit::Work | SearchLimit::Memory) => {
                Exploration::quick_first(start, budget, budget)
            }
            _ => small,
        }
    }

    pub fn ordinary<S: Playable>(start: &S, budget: SearchBudget) -> Exploration {
        let mut findings = SearchFindings::default();
        Exploration {
            search: search(start, budget, &mut findings),
            findings,
            is_quick: false,
        }
    }

    /// Runs the quick search. If that finds a failure or a race, the ordinary search follows, with the
    /// budget `after_a_fault`.
    pub fn quick_first<S: Playable>(
        start: &S,
        budget: SearchBudget,
        after_a_fault: SearchBudget,
    ) -> Exploration {
        let mut findings = SearchFindings::default();
        let quick = start.search_quickly(budget, &mut |state| findings.is_wanted(state));
        match quick {
            None => Exploration::ordinary(start, budget),
            Some(QuickSearch::Racy(first)) => {
                let mut ordinary = Exploration::ordinary(start, after_a_fault);
                if ordinary.findings.races.is_empty() {
                    ordinary.findings.races = first.races;
                }
                ordinary
            }
            Some(QuickSearch::Exact(search)) => {
                // Remarks such as "In 12 of them, ..." count states, so the counts would now be too low.
                findings.remarks.clear();
                let quick = Exploration {
                    search,
                    findings,
                    is_quick: true,
                };
                let shortest = quick
                    .failing_schedule()
                    .map(|_| Exploration::ordinary(start, after_a_fault));
                shortest
                    .filter(|it| it.failing_schedule().is_some())
                    .unwrap_or(quick)
            }
        }
    }

    pub fn failing_schedule(&self) -> Option<&[usize]> {
        match &self.search.outcome {
            SearchResult::Found(schedule) | SearchResult::Endless(schedule) => Some(schedule),
            SearchResult::NoneExists | SearchResult::LimitMet(_) => None,
        }
    }

    /// Returns `true` if the failing schedule leaves a thread stuck, though other threads can still move.
    pub fn is_endless(&self) -> bool {
        matches!(self.search.outcome, SearchResult::Endless(_))
    }

    pub fn limit(&self) -> Option<SearchLimit> {
        match self.search.outcome {
            SearchResult::LimitMet(limit) => Some(limit),
            _ => None,
        }
    }
}
