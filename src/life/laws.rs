//! The laws that decide a cell's next state: first the rule, and then the mutants' exceptions to the
//! rule.

use super::chance::Chance;
use super::{Edges, Grid, Mutation, Rule, State, Tally, Verdict};

/// The settings that decide the next board, given the current board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct World {
    pub edges: Edges,
    pub laws: Laws,
}

impl World {
    /// Returns a world of plain Life, in which no cell mutates.
    pub fn new(edges: Edges, rule: Rule) -> World {
        let mutation = Mutation::default();
        let laws = Laws { rule, mutation };
        World { edges, laws }
    }

    #[cfg(feature = "cli")]
    pub fn seed(&self) -> u64 {
        self.laws.mutation.seed
    }

    #[cfg(feature = "cli")]
    pub fn with_seed(mut self, seed: u64) -> World {
        self.laws.mutation.seed = seed;
        self
    }

    /// Returns `true` if neither `board` nor any later board can have mutants.
    pub fn stays_plain(&self, board: &Grid) -> bool {
        self.laws.mutation.mutate == Chance::NEVER && board.is_plain()
    }

    /// Returns `true` if the seed can change a game that starts from `board`.
    #[cfg(feature = "cli")]
    pub fn uses_seed(&self, board: &Grid) -> bool {
        let has_cancer = !board.is_plain() && board.cells().contains(&State::Cancer);
        self.laws.mutation.mutate != Chance::NEVER || has_cancer
    }

    /// Returns the command-line options for the chances that differ from the default and matter to
    /// `board`.
    #[cfg(feature = "cli")]
    pub fn chance_options(&self, board: &Grid) -> [Option<String>; 2] {
        let Mutation { mutate, spread, .. } = self.laws.mutation;
        let spread_matters = spread != Mutation::DEFAULT_SPREAD && self.uses_seed(board);
        [
            (mutate != Chance::NEVER).then(|| format!("--mutate {mutate}")),
            spread_matters.then(|| format!("--spread {spread}")),
        ]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Laws {
    pub rule: Rule,
    pub mutation: Mutation,
}

impl Laws {
    /// Returns the rule's verdict on a cell, ignoring mutants.
    pub fn by_rule(&self, state: State, tally: Tally) -> Verdict {
        Verdict::new(state, tally, self.rule.apply(state, tally.live))
    }

    /// Returns the final verdict on cell number `cell`. This is `by_rule`, unless a mutant's exception
    /// applies.
    #[inline]
    pub fn overrule(&self, by_rule: Verdict, cell: usize, generation: u64) -> Verdict {
        if self.mutation.has_a_say(by_rule) {
            self.mutation.overrule(by_rule, cell, generation)
        } else {
            by_rule
        }
    }
}
