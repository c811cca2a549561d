//! The facts about a trace that are known before the run: its heading and its expected size.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::life::{Edges, Position};
use crate::simulator::observe::{Actor, TraceFilter, TraceHeader};

pub(crate) struct TracePlan {
    pub heading: TraceHeader,
    /// `true` if every board will have only live and dead cells, and no mutants.
    pub is_plain: bool,
    pub filter: TraceFilter,
    /// The generations that the run may reach.
    pub run: RangeInclusive<u64>,
    /// `true` if the end of `run` is only a distant upper limit, as with `--until-end` alone.
    pub open_ended: bool,
}

impl TracePlan {
    /// Returns the plan of a saved trace, before any of its generations has been read.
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

    /// Returns the traced cells. Each cell exchanges four messages per generation with the
    /// coordinator.
    pub(super) fn cells(&self) -> impl Iterator<Item = Position> {
        self.heading
            .size
            .positions()
            .filter(|&at| self.is_traced(at))
    }

    /// Returns the sender and the receiver of each traced `State` message in a generation.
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

    /// Returns the same number as `states().count()`, without a walk over the whole board.
    pub(super) fn states_a_generation(&self) -> usize {
        let TraceHeader { size, edges, .. } = self.heading;
        if self.filter.cells.is_empty() {
            return match edges {
                Edges::Torus => 8 * size.cells(),
                // Count the pairs of a cell and a cell in its 3x3 block, then subtract each cell's
                // pair with itself.
                Edges::Dead => (3 * size.width - 2) * (3 * size.height - 2) - size.cells(),
            };
        }
        let mut states = 0;
        for &at in &self.filter.cells {
            for (_, neighbour) in size.neighbours(at, edges) {
                // Count both directions, unless the neighbour is traced too. The outer loop then
                // counts that neighbour's message.
                states += if self.is_traced(neighbour) { 1 } else { 2 };
            }
        }
        states
    }

    /// Returns up to `most` of the actors that send or receive a traced message.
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
