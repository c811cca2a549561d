//! The ways to choose a schedule, other than by seed: a list, by hand, or a search.

use std::collections::BTreeMap;

use super::by_hand::{self, Player};
use super::messages::{FreeNetwork, Network};
use super::names::{Names, words};
use super::shared_memory::{Machine, in_place};
use super::{Actors, Experiment, Lab, Playable};
use crate::schedule::{SearchResult, search};

pub(crate) enum Choice<'a> {
    List(&'a str),
    /// The steps in the list are taken first.
    ByHand(&'a str, &'a mut dyn Player),
    All {
        most_states: usize,
    },
}

pub(crate) struct Chosen {
    /// `None` if a search found none that fails.
    pub schedule: Option<Vec<usize>>,
    pub search: Option<Searched>,
}

pub(crate) struct Searched {
    pub states: usize,
    pub is_complete: bool,
    /// Each remark, with the number of states in which it is true.
    pub remarks: BTreeMap<&'static str, usize>,
}

impl Lab {
    /// The error says what is wrong with a list.
    pub fn choose(&self, experiment: &Experiment, choice: Choice) -> Result<Chosen, String> {
        match self.actors {
            Actors::Messages(broken) if !experiment.is_fixed => {
                self.choose_in(broken(experiment), experiment, choice)
            }
            Actors::MessagesOrBarrierFree if experiment.is_fixed => {
                self.choose_in(FreeNetwork::start(experiment), experiment, choice)
            }
            Actors::Messages(_) | Actors::MessagesOrBarrierFree => {
                self.choose_in(Network::new(experiment), experiment, choice)
            }
            Actors::Threads(program) => {
                self.choose_in(Machine::new(program, experiment), experiment, choice)
            }
            Actors::CellsInPlace => {
                self.choose_in(in_place::Cells::new(experiment), experiment, choice)
            }
        }
    }

    fn choose_in(
        &self,
        start: impl Playable,
        experiment: &Experiment,
        choice: Choice,
    ) -> Result<Chosen, String> {
        let schedule = match choice {
            Choice::All { most_states } => return Ok(search_all(&start, most_states)),
            Choice::List(list) => read_schedule(&start, list)?,
            Choice::ByHand(list, player) => {
                let begun = read_schedule(&start, list)?;
                by_hand::play(self, experiment, start, begun, player)
            }
        };
        Ok(Chosen {
            schedule: Some(schedule),
            search: None,
        })
    }
}

fn search_all<S: Playable>(start: &S, most_states: usize) -> Chosen {
    let mut remarks = BTreeMap::new();
    let found = search(start, most_states, |state| {
        if let Some(remark) = state.remark() {
            *remarks.entry(remark).or_default() += 1;
        }
        state.has_failed()
    });
    Chosen {
        search: Some(Searched {
            states: found.states,
            is_complete: found.outcome != SearchResult::LimitMet,
            remarks,
        }),
        schedule: match found.outcome {
            SearchResult::Found(schedule) => Some(schedule),
            SearchResult::NoneExists | SearchResult::LimitMet => None,
        },
    }
}

fn read_schedule<S: Playable>(start: &S, list: &str) -> Result<Vec<usize>, String> {
    let names = Names::of(start);
    let mut system = start.clone();
    let mut schedule = Vec::new();
    for word in words(list) {
        let place = schedule.len() + 1;
        let actor = names.ready_actor(&system, word);
        let actor = actor.map_err(|why| format!("step {place} of the schedule: {why}"))?;
        system.step(actor);
        schedule.push(actor);
    }
    Ok(schedule)
}
