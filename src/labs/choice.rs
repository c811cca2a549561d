//! The ways to choose a schedule, other than by seed: a list, by hand, or a search.

use super::all_schedules::{Searched, search_all};
use super::by_hand::{self, Player, SteppingGoal};
use super::messages::{FreeNetwork, Network};
use super::names::read_schedule;
use super::{Actors, Experiment, Lab, Playable, in_place};
use crate::labs::schedule::SearchBudget;

pub(crate) enum Choice<'a> {
    List(&'a str),
    /// The steps in the list are taken first.
    ByHand(&'a str, &'a mut dyn Player),
    All(SearchBudget),
}

pub(crate) struct Chosen {
    /// `None` if a search found none that fails.
    pub schedule: Option<Vec<usize>>,
    pub search: Option<Searched>,
}

impl Lab {
    /// The error says what is wrong with a list.
    pub fn choose(&self, experiment: &Experiment, choice: Choice) -> Result<Chosen, String> {
        let model = match self {
            Lab::Program(lab) => {
                return choose_in(
                    lab.machine(experiment),
                    lab.goal(experiment),
                    experiment,
                    choice,
                );
            }
            Lab::Model(model) => model,
        };
        let goal = model.goal.unwrap_or_default();
        match model.actors {
            Actors::Messages(broken) if !experiment.is_fixed => choose_in(
                broken(experiment),
                SteppingGoal::failure(goal),
                experiment,
                choice,
            ),
            Actors::MessagesOrBarrierFree if experiment.is_fixed => choose_in(
                FreeNetwork::start(experiment),
                SteppingGoal::failure(goal),
                experiment,
                choice,
            ),
            Actors::Messages(_) | Actors::MessagesOrBarrierFree => choose_in(
                Network::new(experiment),
                SteppingGoal::failure(goal),
                experiment,
                choice,
            ),
            Actors::CellsInPlace => choose_in(
                in_place::Cells::new(experiment),
                SteppingGoal::failure(goal),
                experiment,
                choice,
            ),
        }
    }
}

fn choose_in<S: Playable>(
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
