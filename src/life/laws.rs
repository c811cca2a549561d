//! All that decides a cell's next state: the rule first, and then the exceptions to it.

use super::chance::Chance;
use super::{Edges, Grid, Mutation, Rule, State, Tally, Verdict};

/// Everything but the board that a generation's result depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct World {
    pub edges: Edges,
    pub laws: Laws,
}

impl World {
    /// A world of plain Life.
    pub fn new(edges: Edges, rule: Rule) -> World {
        let mutation = Mutation::default();
        let laws = Laws { rule, mutation };
        World { edges, laws }
    }

    pub fn seed(&self) -> u64 {
        self.laws.mutation.seed
    }

    pub fn with_seed(mut self, seed: u64) -> World {
        self.laws.mutation.seed = seed;
        self
    }

    /// Whether `board`, and every board after it, is plain.
    pub fn stays_plain(&self, board: &Grid) -> bool {
        self.laws.mutation.mutate == Chance::NEVER && board.is_plain()
    }

    /// Whether the seed can change a game that starts from `board`.
    pub fn uses_seed(&self, board: &Grid) -> bool {
        let has_cancer = !board.is_plain() && board.cells().contains(&State::Cancer);
        self.laws.mutation.mutate != Chance::NEVER || has_cancer
    }

    /// The options that set the chances, where they differ from the default and matter to `board`.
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
    /// What the rule alone makes of a cell.
    pub fn by_rule(&self, state: State, tally: Tally) -> Verdict {
        Verdict::new(state, tally, self.rule.apply(state, tally.live))
    }

    /// What really becomes of cell number `cell`, given what the rule said.
    #[inline]
    pub fn overrule(&self, by_rule: Verdict, cell: usize, generation: u64) -> Verdict {
        if self.mutation.has_a_say(by_rule) {
            self.mutation.overrule(by_rule, cell, generation)
        } else {
            by_rule
        }
    }
}
