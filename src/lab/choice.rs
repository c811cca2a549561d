//! The ways to choose a schedule, other than by seed: a list, by hand, or a search.

use std::collections::{BTreeMap, HashMap};

use super::barrier_free::FreeNetwork;
use super::by_hand::{self, Player};
use super::messages::Network;
use super::shared_memory::{Machine, in_place};
use super::{Actors, Experiment, Lab, Playable};
use crate::schedule::{Outcome, Status, search};
use crate::words::{as_text, clipped};

pub(crate) enum Choice<'a> {
    List(&'a str),
    /// It begins with the list.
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
    /// In how many of the states each holds.
    pub remarks: BTreeMap<&'static str, usize>,
}

impl Lab {
    /// The error says what is wrong with a list.
    pub fn choose(&self, experiment: &Experiment, choice: Choice) -> Result<Chosen, String> {
        match self.actors {
            Actors::Messages(network) => self.choose_in(network(experiment), experiment, choice),
            Actors::MessagesOrBarrierFree if experiment.is_fixed => {
                self.choose_in(FreeNetwork::new(experiment), experiment, choice)
            }
            Actors::MessagesOrBarrierFree => {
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
            is_complete: found.outcome != Outcome::LimitMet,
            remarks,
        }),
        schedule: match found.outcome {
            Outcome::Found(schedule) => Some(schedule),
            Outcome::NoneExists | Outcome::LimitMet => None,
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

pub(super) fn words(list: &str) -> impl Iterator<Item = &str> {
    let words = list.split(|letter: char| letter == ',' || letter.is_whitespace());
    words.filter(|word| !word.is_empty())
}

/// The actors, by name and by number.
pub(super) struct Names(HashMap<String, usize>);

impl Names {
    pub fn of(system: &impl Playable) -> Names {
        let both = |actor: usize| [(system.name(actor), actor), (actor.to_string(), actor)];
        Names((0..system.actors()).flat_map(both).collect())
    }

    /// The one that `word` names, if it can step.
    pub fn ready_actor(&self, system: &impl Playable, word: &str) -> Result<usize, String> {
        let Some(&actor) = self.0.get(&word.to_lowercase()) else {
            let last = system.actors() - 1;
            return Err(format!(
                "'{}' is no one here; give a name from {} to {}, or a number from 0 to {last}",
                clipped(&as_text(word), 30),
                system.name(0),
                system.name(last)
            ));
        };
        let name = system.name(actor);
        if system.status() == Status::Failed {
            return Err(format!(
                "{name} cannot step, since the run has failed; end the list there"
            ));
        }
        if system.can_step(actor) {
            return Ok(actor);
        }
        let others: Vec<usize> = system.ready().take(3).collect();
        let advice = match others.is_empty() {
            true => "nor can anyone else".to_owned(),
            false => format!("try {}", system.spelled(&others).replace(',', " or ")),
        };
        Err(format!(
            "{name} cannot step: it {}; {advice}",
            system.obstacle(actor)
        ))
    }
}
