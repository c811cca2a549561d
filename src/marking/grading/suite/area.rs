//! The part of a starting board that may have live cells.

use crate::life::{Position, Size};

#[derive(Clone, Copy)]
pub(super) enum Area {
    /// The cells that are so far from the border that a mistake at the border does not show.
    Inside,
    Rim,
    Corners,
    Whole,
}

impl Area {
    pub fn contains(self, size: Size, at: Position) -> bool {
        const DEPTH: usize = 2;
        let is_near_end = |place: usize, side: usize| place < DEPTH || place + DEPTH >= side;
        let is_near_top_or_bottom = is_near_end(at.row, size.height);
        let is_near_a_side = is_near_end(at.column, size.width);
        let has_no_inside = size.width.min(size.height) < 5 * DEPTH;
        match self {
            Area::Inside => has_no_inside || !(is_near_top_or_bottom || is_near_a_side),
            Area::Rim => is_near_top_or_bottom || is_near_a_side,
            Area::Corners => is_near_top_or_bottom && is_near_a_side,
            Area::Whole => true,
        }
    }
}
