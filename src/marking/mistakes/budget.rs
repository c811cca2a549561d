//! A limit on work, counted and not timed, so that a report is the same on every machine.

/// The unit is one cell computed, which takes a few nanoseconds.
pub(crate) struct Budget(u64);

/// Cells that the `bands` engine computes in the time of one.
const PACKED: u64 = 32;

impl Budget {
    pub const UNLIMITED: Budget = Budget(u64::MAX);

    pub fn new(cells: u64) -> Budget {
        Budget(cells)
    }

    /// `None` if there is not enough left.
    pub fn spend(&mut self, cells: u64) -> Option<()> {
        self.0 = self.0.checked_sub(cells)?;
        Some(())
    }

    /// Spends the cost of a run on `bands`, which must also pack and unpack the board.
    pub fn spend_packed(&mut self, cells: u64, generations: u64) -> Option<()> {
        self.spend(cells + cells.max(400) / PACKED * generations)
    }

    /// Lends `work` no more than `most`.
    pub fn share<T>(&mut self, most: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        let mut share = Budget(most.min(self.0));
        self.0 -= share.0;
        let result = work(&mut share);
        self.0 += share.0;
        result
    }
}
