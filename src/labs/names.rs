//! Reading the names of actors, as a student types them.

use std::collections::HashMap;

use super::Playable;
use crate::labs::schedule::{Move, Status};
use crate::words::{as_text, clipped};

/// Splits `list` at commas and spaces, except inside the brackets of a name such as `move(1, 2)`.
pub(super) fn words(list: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut depth = 0_usize;
    for letter in list.chars() {
        match letter {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && (letter == ',' || letter.is_whitespace()) {
            words.push(String::new());
        } else if let Some(word) = words.last_mut().filter(|_| !letter.is_whitespace()) {
            word.push(letter);
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Turns a list of names or numbers into a schedule. The error says which step cannot be taken, and why.
pub(super) fn read_schedule<S: Playable>(start: &S, list: &str) -> Result<Vec<usize>, String> {
    let mut names = Names::default();
    let mut system = start.clone();
    let mut schedule = Vec::new();
    for word in words(list) {
        let place = schedule.len() + 1;
        let actor = names.ready_actor(&system, &word);
        let actor = actor.map_err(|why| format!("step {place} of the schedule: {why}"))?;
        system.step(actor);
        schedule.push(actor);
    }
    Ok(schedule)
}

/// The number of each actor in one run, by name. The map grows as new actors start.
#[derive(Default)]
pub(super) struct Names(HashMap<String, usize>);

impl Names {
    /// Returns the `Move` that `word` stands for, such as `main`, `0`, or with a choice, `main=2`.
    pub fn actor(&mut self, system: &impl Playable, word: &str) -> Option<usize> {
        let with_a_choice = word
            .rsplit_once('=')
            .and_then(|(name, choice)| Some((name, choice.parse().ok()?)));
        let (name, choice) = with_a_choice.unwrap_or((word, 0));
        let actor = self.by_name_or_number(system, name)?;
        (choice < system.choices(actor)).then(|| Move { actor, choice }.number())
    }

    fn by_name_or_number(&mut self, system: &impl Playable, word: &str) -> Option<usize> {
        let newcomers = self.0.len()..system.actors();
        self.0
            .extend(newcomers.map(|actor| (system.name(actor), actor)));
        let by_number = word.parse().ok().filter(|&actor| actor < system.actors());
        let in_any_case =
            || (0..system.actors()).find(|&actor| system.name(actor).eq_ignore_ascii_case(word));
        by_number.or(self.0.get(word).copied()).or_else(in_any_case)
    }

    /// Like `actor`, but returns an error message unless the actor exists and can step.
    pub fn ready_actor(&mut self, system: &impl Playable, word: &str) -> Result<usize, String> {
        let actor = self.actor(system, word);
        let can_escape =
            actor.is_some_and(|actor| system.can_escape_failure(Move::of(actor).actor));
        if system.status() == Status::Failed && !can_escape {
            return Err("the run has failed, so no one can step; end the list there".to_owned());
        }
        let Some(actor) = actor else {
            let word = clipped(&as_text(word), 30);
            return Err(format!(
                "there is no actor called '{word}' yet; give {}",
                choices(system)
            ));
        };
        if system.can_step(actor) {
            return Ok(actor);
        }
        let others: Vec<String> = system
            .ready()
            .take(3)
            .map(|other| system.spelled(&[other]))
            .collect();
        let advice = match others.is_empty() {
            true => "no other actor can step either".to_owned(),
            false => format!("try {}", others.join(" or ")),
        };
        let (name, obstacle) = (system.name(actor), system.obstacle(actor));
        Err(format!("{name} cannot step: it {obstacle}; {advice}"))
    }
}

/// Describes the names and numbers that the student can type now.
pub(super) fn choices(system: &impl Playable) -> String {
    match system.actors().saturating_sub(1) {
        0 => "its number, 0".to_owned(),
        last => format!(
            "a name from {} to {}, or a number from 0 to {last}",
            system.name(0),
            system.name(last)
        ),
    }
}
