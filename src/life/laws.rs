//! All that decides a cell's next state: the rule first, and then the exceptions to it.

use super::{Edges, Mutation, Rule, State, Tally, Verdict};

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
