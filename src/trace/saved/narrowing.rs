//! The filters, applied to a trace that was recorded without them.

use std::ops::RangeInclusive;

use crate::life::Position;
use crate::observe::{Actor, Event, Heading};
use crate::trace::check_trace_cells;

pub(crate) struct Narrowing {
    /// Sorted. Empty means all.
    cells: Vec<Position>,
    generations: Option<RangeInclusive<u64>>,
}

impl Narrowing {
    /// `heading` becomes that of the narrower trace.
    pub fn new(
        heading: &mut Heading,
        cells: &[Position],
        generations: Option<RangeInclusive<u64>>,
    ) -> Result<Narrowing, String> {
        check_trace_cells(cells, heading.size)?;
        for at in cells {
            if heading.is_of_some_cells() && !heading.traced_cells.contains(at) {
                let traced = heading.traced_cells[0];
                return Err(format!(
                    "cell {at} was not traced; give one that was, such as {traced}"
                ));
            }
        }
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        cells.dedup();
        if !cells.is_empty() {
            heading.traced_cells = cells.clone();
        }
        Ok(Narrowing { cells, generations })
    }

    pub fn keeps(&self, event: &Event) -> bool {
        let is_in_range = match (&self.generations, event.generation()) {
            (Some(range), Some(generation)) => range.contains(&generation),
            _ => true,
        };
        match event {
            Event::Send(transfer) | Event::Receive(transfer) if !self.cells.is_empty() => {
                is_in_range && (self.has(transfer.from) || self.has(transfer.to))
            }
            _ => is_in_range,
        }
    }

    fn has(&self, actor: Actor) -> bool {
        matches!(actor, Actor::Cell(at) if self.cells.binary_search(&at).is_ok())
    }
}
