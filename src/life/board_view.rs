//! What the search for an ending asks of a board, in whatever form an engine keeps it.

use std::hash::{DefaultHasher, Hasher};

use super::{Grid, World, step};

pub(crate) trait BoardView {
    /// This may be slow.
    fn grid(&self) -> Grid;

    /// Another board of the same size, in the same form.
    fn with(&self, grid: Grid) -> Self;

    /// Equal for equal boards in the same form, and seldom for others.
    fn fingerprint(&self) -> u64;

    fn is_empty(&self) -> bool;

    /// Returns `true` if chance helps to decide the next board. In that case a repeated board does
    /// not prove a loop.
    fn is_left_to_chance(&self, world: &World) -> bool;
}

impl BoardView for Grid {
    fn grid(&self) -> Grid {
        self.clone()
    }

    fn with(&self, grid: Grid) -> Grid {
        grid
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.packed().for_each(|cells| hasher.write_u64(cells));
        hasher.finish()
    }

    fn is_empty(&self) -> bool {
        !self.cells().iter().any(|state| state.is_alive())
    }

    fn is_left_to_chance(&self, world: &World) -> bool {
        if world.stays_plain(self) {
            return false;
        }
        self.size().positions().any(|at| {
            let tally = step::tally(self, at, world.edges);
            let by_rule = world.laws.by_rule(self.at(at), tally);
            world.laws.mutation.leaves_to_chance(by_rule)
        })
    }
}
