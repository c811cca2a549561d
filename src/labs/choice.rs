//! The ways to choose a schedule, other than by seed: a list, by hand, or a search.

use super::all_schedules::{Searched, search_all};
use super::by_hand::{self, Player, SteppingGoal};
use super::names::read_schedule;
use super::{Experiment, Playable};
use crate::labs::schedule::SearchBudget;

pub(crate) enum Choice<'a> {
    List(&'a str),
    /// The student picks each step, after the steps in the list have been taken.
    ByHand(&'a str, &'a mut dyn Player),
    All(SearchBudget),
}

pub(crate) struct Chosen {
    /// `None` if a search found no failing schedule.
    pub schedule: Option<Vec<usize>>,
    pub search: Option<Searched>,
}

pub(super) fn choose_in<S: Playable>(
    start: S,
    goal: SteppingGoal<S>,
    experiment: &Experiment,
    choice: Choice,
) -> Result<Chosen, String> {
    let (schedule, search) = match choice {
        Choice::All(budget) => {
            let (schedule, search) = search_all(&start, budget);
            (schedule, Some(search))
        }
        Choice::List(list) => (Some(read_schedule(&start, list)?), None),
        Choice::ByHand(list, player) => {
            let begun = read_schedule(&start, list)?;
            (
                Some(by_hand::play(goal, experiment, start, begun, player)),
                None,
            )
        }
    };
    Ok(Chosen { schedule, search })
}
