//! Cancer and macrophages: the exceptions that they make to the rule.

use strum::{IntoStaticStr, VariantArray};

use super::MutantCounts;
use crate::life::chance::{Chance, Purpose, hash};
use crate::life::{Reason, State, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mutation {
    /// The chance that a cell which is born or survives becomes a mutant.
    pub mutate: Chance,
    /// The chance that a cell next to cancer becomes cancer.
    pub spread: Chance,
    pub seed: u64,
}

/// The ways in which a mutant overrules the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Exception {
    Feeds,
    Starves,
    Eaten,
    Persists,
    Infected,
    Mutates,
}

impl Mutation {
    pub const DEFAULT_SPREAD: Chance = Chance::of(0.05);

    /// Whether no cell ever becomes a mutant by itself.
    pub fn is_off(&self) -> bool {
        self.mutate == Chance::NEVER
    }

    /// Whether a mutant is near, or could arise.
    pub fn has_a_say(&self, by_rule: Verdict) -> bool {
        self.mutate != Chance::NEVER
            || by_rule.was.is_mutant()
            || by_rule.tally.mutants != MutantCounts::default()
    }

    /// The first exception that applies to cell number `cell`, or else what the rule said.
    pub fn overrule(&self, by_rule: Verdict, cell: usize, generation: u64) -> Verdict {
        let tally = by_rule.tally;
        let roll = |purpose| hash(self.seed, purpose, generation, cell as u64);
        let becomes = |state, exception| Verdict {
            state,
            reason: Reason::Exception(exception),
            ..by_rule
        };
        let has_food = tally.live > tally.mutants.macrophages;
        let is_hunted = tally.mutants.macrophages > 0;
        match by_rule.was {
            State::Macrophage if has_food => becomes(State::Macrophage, Exception::Feeds),
            State::Macrophage => becomes(State::Dead, Exception::Starves),
            State::Live if is_hunted => becomes(State::Dead, Exception::Eaten),
            State::Cancer if is_hunted => becomes(State::Macrophage, Exception::Eaten),
            State::Cancer => becomes(State::Cancer, Exception::Persists),
            _ if tally.mutants.cancer > 0 && self.spread.happens(roll(Purpose::Spread)) => {
                becomes(State::Cancer, Exception::Infected)
            }
            _ if by_rule.state.is_alive() && self.mutate.happens(roll(Purpose::Mutate)) => {
                becomes(either_kind(roll(Purpose::Kind)), Exception::Mutates)
            }
            _ => by_rule,
        }
    }

    /// Whether `overrule` could answer differently in another generation.
    pub fn leaves_to_chance(&self, by_rule: Verdict) -> bool {
        let Verdict { was, tally, .. } = by_rule;
        if was.is_mutant() || (was == State::Live && tally.mutants.macrophages > 0) {
            return false;
        }
        if tally.mutants.cancer > 0 && self.spread != Chance::NEVER {
            return self.spread != Chance::ALWAYS;
        }
        self.mutate != Chance::NEVER && by_rule.state.is_alive()
    }
}

fn either_kind(roll: u64) -> State {
    match roll % 2 {
        0 => State::Cancer,
        _ => State::Macrophage,
    }
}

impl Default for Mutation {
    fn default() -> Mutation {
        Mutation {
            mutate: Chance::NEVER,
            spread: Mutation::DEFAULT_SPREAD,
            seed: 0,
        }
    }
}
