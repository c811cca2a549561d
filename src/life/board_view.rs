//! The view of a board that `EndingFinder` needs. Each engine can keep its boards in its own form.

use std::hash::{DefaultHasher, Hasher};

use super::{Grid, World, step};

pub(crate) trait BoardView {
    /// Returns the board as a `Grid`. This may be slow.
    fn grid(&self) -> Grid;

    /// Converts `grid`, which has the same size as this board, into the same form as this board.
    fn with(&self, grid: Grid) -> Self;

    /// Returns a hash. Equal boards in the same form have equal hashes, and different boards seldom do.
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
