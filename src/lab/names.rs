//! Reading the names of actors, as a student types them.

use std::collections::HashMap;

use super::Playable;
use crate::schedule::Status;
use crate::words::{as_text, clipped};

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
                "there is no actor called '{}'; give a name from {} to {}, or a number from 0 to {last}",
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
            true => "no other actor can step either".to_owned(),
            false => format!("try {}", system.spelled(&others).replace(',', " or ")),
        };
        Err(format!(
            "{name} cannot step: it {}; {advice}",
            system.obstacle(actor)
        ))
    }
}
