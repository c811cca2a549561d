//! Which cells and generations are traced.

use std::ops::RangeInclusive;

use crate::protocol::{Address, CellId};

#[derive(Clone, Debug, Default)]
pub(crate) struct TraceFilter {
    /// Sorted. Empty means all.
    pub cells: Vec<CellId>,
    pub generations: Option<RangeInclusive<u64>>,
}

impl TraceFilter {
    pub fn has_generation(&self, generation: u64) -> bool {
        let range = self.generations.as_ref();
        range.is_none_or(|range| range.contains(&generation))
    }

    pub fn has_actor(&self, actor: Address) -> bool {
        match actor {
            _ if self.cells.is_empty() => true,
            Address::Cell(id) => self.cells.binary_search(&id).is_ok(),
            Address::Coordinator => false,
        }
    }
}
