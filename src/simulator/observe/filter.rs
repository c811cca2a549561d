//! Which cells and generations are traced.

use std::ops::RangeInclusive;

#[cfg(feature = "cli")]
use super::{Actor, Event};
use crate::life::Position;
#[cfg(feature = "cli")]
use crate::life::Size;

#[derive(Clone, Debug, Default)]
pub(crate) struct TraceFilter {
    /// The cells, in order. An empty list means every cell.
    pub cells: Vec<Position>,
    pub generations: Option<RangeInclusive<u64>>,
}

impl TraceFilter {
    /// Returns an error if a cell is not on a board of that size.
    #[cfg(feature = "cli")]
    pub fn new(
        cells: &[Position],
        generations: Option<RangeInclusive<u64>>,
        size: Size,
    ) -> Result<TraceFilter, String> {
        if let Some(at) = cells.iter().find(|&&at| !size.contains(at)) {
            let corner = size.position(size.cells() - 1);
            return Err(format!(
                "--trace-cell {at} is off the {size} board; give 0,0 to {corner}"
            ));
        }
        Ok(TraceFilter {
            generations,
            ..TraceFilter::of_cells(cells)
        })
    }

    /// Keeps these cells in every generation.
    #[cfg(feature = "cli")]
    pub fn of_cells(cells: &[Position]) -> TraceFilter {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        cells.dedup();
        TraceFilter {
            cells,
            generations: None,
        }
    }

    pub fn has_generation(&self, generation: u64) -> bool {
        let range = self.generations.as_ref();
        range.is_none_or(|range| range.contains(&generation))
    }

    #[cfg(feature = "cli")]
    pub fn has_actor(&self, actor: Actor) -> bool {
        match actor {
            _ if self.cells.is_empty() => true,
            Actor::Cell(at) => self.cells.binary_search(&at).is_ok(),
            Actor::Coordinator => false,
        }
    }

    /// A message is kept if either of its ends is traced.
    #[cfg(feature = "cli")]
    pub fn keeps(&self, event: &Event) -> bool {
        let is_in_range = event.generation().is_none_or(|it| self.has_generation(it));
        match event {
            Event::Send(message) | Event::Receive(message) => {
                is_in_range && (self.has_actor(message.from) || self.has_actor(message.to))
            }
            _ => is_in_range,
        }
    }
}
