//! Liveness: from every state, something good must still be able to happen.
//!
//! For most systems, the good thing is to reach an end. In a system that goes on for ever, each actor
//! must be able to make progress: to come to rest, or to finish another turn of its loop.

use super::graph::Graph;

/// The states of a search in which something good happens, by their numbers.
#[derive(Default)]
pub(super) struct Liveness {
    ends: Vec<u32>,
    /// For each actor, the states in which that actor makes progress.
    progress: Vec<Vec<u32>>,
    /// The number of actors in each state. Stays empty for a system that must end.
    actors: Vec<u32>,
}

impl Liveness {
    pub fn note_end(&mut self, state: usize) {
        self.ends.push(state as u32);
    }

    /// Records the actors that make progress in the next state. Call this for every state, in order.
    pub fn note_progress(&mut self, actors: usize, progressing: impl Iterator<Item = usize>) {
        let state = self.actors.len() as u32;
        self.actors.push(actors as u32);
        self.progress
            .resize(self.progress.len().max(actors), Vec::new());
        for actor in progressing.filter(|&actor| actor < actors) {
            self.progress[actor].push(state);
        }
    }

    /// Returns `true` if the system goes on for ever, and can reach no end from some state.
    pub fn may_never_end(&self, graph: &Graph) -> bool {
        !self.actors.is_empty()
            && graph
                .states_that_can_reach(self.ends.clone())
                .contains(&false)
    }

    /// Returns the first state from which the system can never end, or some actor can never make
    /// progress.
    pub fn first_hopeless_state(&self, graph: &Graph) -> Option<usize> {
        if self.actors.is_empty() {
            let can_end = graph.states_that_can_reach(self.ends.clone());
            return can_end.iter().position(|&can_end| !can_end);
        }
        let first_for = |(actor, progress): (usize, &Vec<u32>)| {
            let has_hope = graph.states_that_can_reach([&self.ends[..], progress].concat());
            let has_begun = |state: usize| actor < self.actors[state] as usize;
            (0..graph.states()).find(|&state| has_begun(state) && !has_hope[state])
        };
        self.progress.iter().enumerate().filter_map(first_for).min()
    }
}
