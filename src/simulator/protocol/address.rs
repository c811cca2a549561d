//! Actors by number, for code that keeps something for each of them.

use super::{Address, CellId};

impl Address {
    pub fn cell(index: usize) -> Address {
        Address::Cell(CellId::new(index))
    }

    /// The actor's number on a board of that many cells: the cells first, and then the coordinator.
    pub fn number(self, cells: usize) -> usize {
        match self {
            Address::Cell(id) => id.index(),
            Address::Coordinator => cells,
        }
    }
}
