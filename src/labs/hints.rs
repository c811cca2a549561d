//! The `hint` command, which names the next step toward the goal.

use super::{Playable, seeds};
use crate::labs::schedule::{SearchBudget, SearchResult, search};
use crate::words::plural;

/// Allows a search of about a second.
const BUDGET: SearchBudget = SearchBudget::new(200_000, 600_000_000);

#[derive(Default)]
pub(super) struct Hints {
    /// A whole schedule that meets the goal. Keeping the plan lets each hint continue from the previous
    /// hint.
    plan: Vec<usize>,
}

impl Hints {
    /// Returns a hint for the state `now`, which the schedule `so_far` led to. `now` must not meet the
    /// goal.
    pub fn for_position<S: Playable>(
        &mut self,
        now: &S,
        so_far: &[usize],
        is_goal: &dyn Fn(&S) -> bool,
    ) -> String {
        if self.plan.len() <= so_far.len() || !self.plan.starts_with(so_far) {
            match way_to_goal(now, is_goal) {
                Ok(rest) => self.plan = [so_far, &rest].concat(),
                Err(why) if so_far.is_empty() => return format!("Hint: {why}."),
                Err(why) => return format!("Hint: {why}. Undo, and ask again."),
            }
        }
        let rest = &self.plan[so_far.len()..];
        let steps = plural(rest.len() as u64, "step");
        format!(
            "Hint: step {}. It can fail in {steps}.",
            now.spelled(&rest[..1])
        )
    }
}

fn way_to_goal<S: Playable>(
    now: &S,
    mut is_goal: &dyn Fn(&S) -> bool,
) -> Result<Vec<usize>, &'static str> {
    match search(now, BUDGET, &mut is_goal).outcome {
        SearchResult::Found(rest) => Ok(rest),
        SearchResult::NoneExists => Err("no schedule from here fails as the goal asks"),
        SearchResult::Endless(_) => Err(
            "no schedule from here stops with a failure, but some can never end; --all shows one",
        ),
        SearchResult::LimitMet(_) => seeds::try_some(now, is_goal)
            .shortest
            .ok_or("there are too many schedules to try them all, and none that was tried fails"),
    }
}
