//! The current board in its engine's own form, for code that must look at every generation.

use std::sync::Arc;

use super::packed::PackedBoard;
#[cfg(feature = "cli")]
use crate::life::Census;
use crate::life::{BoardView, Grid, World};

#[derive(Clone, PartialEq)]
pub(crate) enum Board {
    Cells(Grid),
    /// Unpacking this takes far longer than a generation.
    Packed(Arc<PackedBoard>),
}

impl Board {
    #[cfg(feature = "cli")]
    pub fn census(&self, before: &Board) -> Census {
        match (self, before) {
            (Board::Packed(now), Board::Packed(before)) => now.census(before),
            (Board::Cells(now), Board::Cells(before)) => Census::of(now, before),
            _ => Census::of(&self.grid(), &before.grid()),
        }
    }
}

impl BoardView for Board {
    fn grid(&self) -> Grid {
        match self {
            Board::Cells(grid) => grid.clone(),
            Board::Packed(packed) => packed.grid(),
        }
    }

    fn with(&self, grid: Grid) -> Board {
        match self {
            Board::Cells(_) => Board::Cells(grid),
            Board::Packed(packed) => Board::Packed(Arc::new(packed.with(&grid))),
        }
    }

    fn fingerprint(&self) -> u64 {
        match self {
            Board::Cells(grid) => grid.fingerprint(),
            Board::Packed(packed) => packed.fingerprint(),
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Board::Cells(grid) => grid.is_empty(),
            Board::Packed(packed) => packed.is_empty(),
        }
    }

    /// A packed board is plain Life, which leaves nothing to chance.
    fn is_left_to_chance(&self, world: &World) -> bool {
        matches!(self, Board::Cells(grid) if grid.is_left_to_chance(world))
    }
}
