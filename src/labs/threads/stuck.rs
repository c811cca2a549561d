//! Finding the threads that can never make progress again.

use super::quick_search::search_quickly;
use crate::labs::findings::QuickSearch;
use crate::labs::language::{Machine, ThreadStep};
use crate::labs::schedule::{SearchBudget, SearchResult, Searcher, Status, System, search};
use crate::labs::{Playable, seeds};

/// The search budget for a schedule that stops early. It equals the budget of `--all`, so that a replay
/// gives the same report.
const BUDGET_AT_A_STOP: SearchBudget = SearchBudget::new(1_000_000, 10_000_000_000);

/// Returns the threads that are stuck for good, on every schedule that needs no luck. In a program that
/// must end but cannot, every unfinished thread is stuck. The list is empty if no thread is stuck, or if
/// the budget runs out.
pub(super) fn stuck_threads(machine: &Machine, budget: SearchBudget) -> Vec<usize> {
    let start = machine.without_luck();
    let mut suspects = Suspects(machine.unfinished_threads());
    // The second search reuses `suspects`. Any progress that the quick search saw before a race is real.
    let found = match search_quickly(&start, budget, &mut suspects) {
        QuickSearch::Exact(found) => found,
        QuickSearch::Racy(_) => search(&start, budget, &mut suspects),
    };
    match found.outcome {
        SearchResult::Endless(_) | SearchResult::NoneExists => suspects.0,
        SearchResult::Found(_) | SearchResult::LimitMet(_) => Vec::new(),
    }
}

/// The threads that have not yet been seen to make progress.
struct Suspects(Vec<usize>);

impl Searcher<Machine> for Suspects {
    fn is_wanted(&mut self, state: &Machine) -> bool {
        if state.goes_on_for_ever() {
            self.0.retain(|&thread| !state.is_at_rest(thread));
        }
        self.0.is_empty() || state.status() != Status::Unfinished
    }

    fn see_steps(&mut self, state: &Machine, steps: Vec<ThreadStep>) {
        if !state.goes_on_for_ever() {
            return;
        }
        let turns: Vec<usize> = steps.iter().flat_map(Machine::turns_finished).collect();
        self.0.retain(|thread| !turns.contains(thread));
    }
}

/// Returns the threads that are stuck for good in `machine`, where a given schedule has run out.
pub(super) fn stuck_at_a_stop(machine: &Machine, is_endless: bool) -> Vec<usize> {
    // One schedule that ends shows that no thread is stuck, and a few seeds usually find such a
    // schedule.
    let seed_ends = || {
        let tried = seeds::try_some(&machine.without_luck(), &Machine::is_over);
        tried.shortest.is_some()
    };
    match (machine.goes_on_for_ever(), is_endless) {
        (false, true) => machine.unfinished_threads(),
        // The search that found this state has already visited every state after it.
        (true, true) => stuck_threads(machine, SearchBudget::UNLIMITED),
        (false, false) if seed_ends() => Vec::new(),
        (_, false) => stuck_threads(machine, BUDGET_AT_A_STOP),
    }
}
