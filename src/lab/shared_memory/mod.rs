//! Labs in which the cells share a board.

pub(super) mod in_place;
