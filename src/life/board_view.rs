//! What the search for an ending asks of a board, in whatever form an engine keeps it.

use std::hash::{DefaultHasher, Hasher};

use super::{Grid, World};

pub(crate) trait BoardView {
    /// This may be slow.
    fn grid(&self) -> Grid;

    /// Another board of the same size, in the same form.
    fn with(&self, grid: Grid) -> Self;

    /// Equal for equal boards in the same form, and seldom for others.
    fn fingerprint(&self) -> u64;

    fn is_empty(&self) -> bool;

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
        world.leaves_to_chance(self)
    }
}
