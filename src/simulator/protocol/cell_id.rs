//! A cell's number, counting row by row from 0.

use std::num::NonZeroU32;

/// Stored plus one, so that an `Address` takes no more room, and an envelope is half a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct CellId(NonZeroU32);

impl CellId {
    pub fn new(index: usize) -> CellId {
        CellId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}
