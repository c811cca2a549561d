//! A variant of the game, with cancer cells and macrophages. To learn plain Life, skip this file.
//!
//! The variant adds two kinds of `State`, the `MutantCounts` in a `Tally`, and the `Exception` in a
//! `Reason`. `Laws::overrule` is the only place where mutants change the game.

use super::chance::{Chance, Purpose, hash};
use super::{Exception, Grid, MutantCounts, Reason, State, Verdict};

impl State {
    pub(crate) fn is_mutant(self) -> bool {
        matches!(self, State::Cancer | State::Macrophage)
    }
}

impl Grid {
    /// Returns `true` if the board has no mutants.
    pub(crate) fn is_plain(&self) -> bool {
        // The fold has no early exit, so the compiler can test many cells at once with vector
        // instructions.
        let has_mutant = |piece: &[State]| piece.iter().fold(false, |any, it| any | it.is_mutant());
        !self.cells().chunks(1024).any(has_mutant)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mutation {
    /// The chance that a cell which is born or survives becomes a mutant.
    pub mutate: Chance,
    /// The chance that a cell next to cancer becomes cancer.
    pub spread: Chance,
    pub seed: u64,
}

impl Mutation {
    pub const DEFAULT_SPREAD: Chance = Chance::of(0.05);

    /// Returns `true` if no cell ever becomes a mutant by itself.
    #[cfg(feature = "cli")]
    pub fn is_off(&self) -> bool {
        self.mutate == Chance::NEVER
    }

    /// Returns `true` if an exception could apply: the cell or a neighbour is a mutant, or cells can
    /// mutate.
    pub fn has_a_say(&self, by_rule: Verdict) -> bool {
        self.mutate != Chance::NEVER
            || by_rule.was.is_mutant()
            || by_rule.tally.mutants != MutantCounts::default()
    }

    /// Applies the first exception that fits cell number `cell`. Returns `by_rule` if no exception
    /// fits.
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

    /// Returns `true` if chance decides this cell, so that `overrule` could differ in another
    /// generation.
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
