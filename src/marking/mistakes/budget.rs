//! A limit on work. The work is counted and not timed, so that a report is the same on every machine.

/// The work that may still be done. The unit is the computing of one cell, which takes a few
/// nanoseconds.
pub(crate) struct Budget(u64);

/// The `bands` engine computes this many cells for one unit of the budget.
const PACKED: u64 = 32;

impl Budget {
    pub const UNLIMITED: Budget = Budget(u64::MAX);

    pub fn new(cells: u64) -> Budget {
        Budget(cells)
    }

    /// Takes `cells` from the budget. Returns `None` if the budget is too small.
    pub fn spend(&mut self, cells: u64) -> Option<()> {
        self.0 = self.0.checked_sub(cells)?;
        Some(())
    }

    /// Spends the cost of a run on `bands`, which must also pack and unpack the board.
    pub fn spend_packed(&mut self, cells: u64, generations: u64) -> Option<()> {
        self.spend(cells + cells.max(400) / PACKED * generations)
    }

    /// Runs `work` with a budget of at most `most`, and takes back the part that `work` did not spend.
    pub fn share<T>(&mut self, most: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        let mut share = Budget(most.min(self.0));
        self.0 -= share.0;
        let result = work(&mut share);
        self.0 += share.0;
        result
    }
}
