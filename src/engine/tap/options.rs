//! What the tap is asked to do.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::engine::Fault;
use crate::protocol::{Address, CellId};

#[derive(Clone, Debug, Default)]
pub(crate) struct TapOptions {
    pub filter: TraceFilter,
    /// No trace events, whoever listens: for work on the side, such as a replay.
    pub silent: bool,
    /// The seed of random yields and delays.
    pub jitter: Option<u64>,
    /// How long the coordinator may hear nothing before that counts as a stall.
    pub watchdog: Option<Duration>,
    pub fault: Option<Fault>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TraceFilter {
    /// Sorted. Empty means all.
    pub cells: Vec<CellId>,
    pub generations: Option<RangeInclusive<u64>>,
}

impl TraceFilter {
    pub fn has_generation(&self, generation: u64) -> bool {
        self.generations
            .as_ref()
            .is_none_or(|range| range.contains(&generation))
    }

    pub fn has_actor(&self, actor: Address) -> bool {
        self.cells.is_empty()
            || matches!(actor, Address::Cell(id) if self.cells.binary_search(&id).is_ok())
    }
}
