//! The one function that decides a cell's next state: the rule, with the mutants around it.

use super::chance::{Chance, Purpose, hash};
use super::{Edges, Reason, Rule, State};

/// What a cell knows of its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tally {
    /// Living neighbours of every kind.
    pub live: u8,
    pub cancer: u8,
    pub macrophages: u8,
}

impl Tally {
    pub fn add(&mut self, neighbour: State) {
        self.live += u8::from(neighbour.is_alive());
        self.cancer += u8::from(neighbour == State::Cancer);
        self.macrophages += u8::from(neighbour == State::Macrophage);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mutation {
    pub mutate: Chance,
    pub spread: Chance,
    pub seed: u64,
}

impl Mutation {
    pub const DEFAULT_SPREAD: f64 = 0.05;
}

impl Default for Mutation {
    fn default() -> Mutation {
        let spread = Chance::new(Mutation::DEFAULT_SPREAD).expect("the default is a probability");
        Mutation {
            mutate: Chance::NEVER,
            spread,
            seed: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Laws {
    pub rule: Rule,
    pub mutation: Mutation,
}

/// Everything but the board that a generation's result depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct World {
    pub edges: Edges,
    pub laws: Laws,
}

impl Laws {
    /// The state that `generation` gives to cell number `cell`, and why.
    #[inline]
    pub fn next(
        &self,
        state: State,
        tally: Tally,
        generation: u64,
        cell: usize,
    ) -> (State, Reason) {
        let Mutation {
            mutate,
            spread,
            seed,
        } = self.mutation;
        let roll = |purpose| hash(seed, purpose, generation, cell as u64);
        match state {
            State::Macrophage if tally.live > tally.macrophages => {
                (State::Macrophage, Reason::Feeds)
            }
            State::Macrophage => (State::Dead, Reason::Starves),
            State::Live if tally.macrophages > 0 => (State::Dead, Reason::Eaten),
            State::Cancer if tally.macrophages > 0 => (State::Macrophage, Reason::Eaten),
            State::Cancer => (State::Cancer, Reason::Persists),
            _ if tally.cancer > 0 && spread.happens(roll(Purpose::Spread)) => {
                (State::Cancer, Reason::Infected)
            }
            _ => {
                let reason = self.rule.apply(state.is_alive(), tally.live);
                let lives = matches!(reason, Reason::Born | Reason::Survives);
                if mutate != Chance::NEVER && lives && mutate.happens(roll(Purpose::Mutate)) {
                    let kind = if roll(Purpose::Kind) & 1 == 0 {
                        State::Cancer
                    } else {
                        State::Macrophage
                    };
                    return (kind, Reason::Mutates);
                }
                (State::from_alive(lives), reason)
            }
        }
    }

    /// Whether `next` could answer differently for this cell in another generation.
    pub fn leaves_to_chance(&self, state: State, tally: Tally) -> bool {
        let Mutation { mutate, spread, .. } = self.mutation;
        if state.is_mutant() || (state == State::Live && tally.macrophages > 0) {
            return false;
        }
        if tally.cancer > 0 && spread != Chance::NEVER {
            return spread != Chance::ALWAYS;
        }
        mutate != Chance::NEVER && self.rule.lives(state.is_alive(), tally.live)
    }
}
