//! What the rest of the program asks about mutants. Mostly: is this plain Life?

use super::Mutation;
use crate::life::chance::Chance;
use crate::life::{Grid, State, World, step};

impl State {
    pub(crate) fn is_mutant(self) -> bool {
        matches!(self, State::Cancer | State::Macrophage)
    }
}

impl Grid {
    /// Whether every cell is simply live or dead.
    pub(crate) fn is_plain(&self) -> bool {
        // A piece has no early exit, so it is looked at as vectors.
        let has_mutant = |piece: &[State]| piece.iter().fold(false, |any, it| any | it.is_mutant());
        !self.cells().chunks(1024).any(has_mutant)
    }
}

impl World {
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

    /// Whether the board after `board` depends on the generation's number. If so, a repeated board
    /// does not prove a loop.
    pub fn leaves_to_chance(&self, board: &Grid) -> bool {
        if self.stays_plain(board) {
            return false;
        }
        board.size().positions().any(|at| {
            let by_rule = self
                .laws
                .by_rule(board.at(at), step::tally(board, at, self.edges));
            self.laws.mutation.leaves_to_chance(by_rule)
        })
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
