//! What is known of a trace before the run: its heading, and how large it will be.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::life::{Edges, Position};
use crate::simulator::observe::{Actor, TraceFilter, TraceHeader};

pub(crate) struct TracePlan {
    pub heading: TraceHeader,
    /// Whether every board will have only live and dead cells.
    pub is_plain: bool,
    pub filter: TraceFilter,
    /// The generations that the run may reach.
    pub run: RangeInclusive<u64>,
    /// Whether the end of `run` is only a far limit, as with `--until-end` alone.
    pub open_ended: bool,
}

impl TracePlan {
    /// The plan of a saved trace, before any of its generations has been read.
    pub(super) fn of_saved(heading: &TraceHeader) -> TracePlan {
        TracePlan {
            heading: heading.clone(),
            is_plain: heading.mutation.is_none_or(|it| it.is_off()),
            filter: TraceFilter::of_cells(&heading.traced_cells),
            run: RangeInclusive::new(1, 0),
            open_ended: false,
        }
    }

    pub fn traced_generations(&self) -> Result<u64, String> {
        let wanted = match &self.filter.generations {
            Some(range) => range,
            None if self.open_ended => {
                let problem = "this format needs to know where the trace ends";
                return Err(format!("{problem}; give -g or --trace-generations"));
            }
            None => &self.run,
        };
        let first = *wanted.start().max(self.run.start());
        let last = *wanted.end().min(self.run.end());
        Ok(last
            .checked_sub(first)
            .map_or(0, |more| more.saturating_add(1)))
    }

    /// The traced cells, each of which exchanges four messages a generation with the coordinator.
    pub(super) fn cells(&self) -> impl Iterator<Item = Position> {
        self.heading
            .size
            .positions()
            .filter(|&at| self.is_traced(at))
    }

    /// The sender and receiver of each traced `State` in a generation.
    pub(super) fn states(&self) -> impl Iterator<Item = (Position, Position)> {
        let pairs = self.heading.size.positions().flat_map(move |from| {
            let neighbours = self.heading.size.neighbours(from, self.heading.edges);
            neighbours.map(move |(_, to)| (from, to))
        });
        pairs.filter(|&(from, to)| self.is_traced(from) || self.is_traced(to))
    }

    pub(super) fn messages_a_generation(&self) -> usize {
        let cells = match self.filter.cells.len() {
            0 => self.heading.size.cells(),
            traced => traced,
        };
        4 * cells + self.states_a_generation()
    }

    /// As many as `states` gives, but without a walk over the whole board.
    pub(super) fn states_a_generation(&self) -> usize {
        let TraceHeader { size, edges, .. } = self.heading;
        if self.filter.cells.is_empty() {
            return match edges {
                Edges::Torus => 8 * size.cells(),
                // Each cell with each cell of the 3x3 block around it, other than itself.
                Edges::Dead => (3 * size.width - 2) * (3 * size.height - 2) - size.cells(),
            };
        }
        let mut states = 0;
        for &at in &self.filter.cells {
            for (_, neighbour) in size.neighbours(at, edges) {
                // What a traced neighbour sends is counted on its own turn.
                states += if self.is_traced(neighbour) { 1 } else { 2 };
            }
        }
        states
    }

    /// The actors that send or receive a traced message, but no more than `most`.
    pub(super) fn actors(&self, most: usize) -> BTreeSet<Actor> {
        let mut actors = BTreeSet::from([Actor::Coordinator]);
        let cells = self.cells().chain(self.states().map(|(from, _)| from));
        for at in cells {
            if actors.len() == most {
                break;
            }
            actors.insert(Actor::Cell(at));
        }
        actors
    }

    fn is_traced(&self, at: Position) -> bool {
        self.filter.has_actor(Actor::Cell(at))
    }
}
