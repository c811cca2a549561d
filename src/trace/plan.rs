//! What is known of a trace before the run: its heading, and how large it will be.

use std::ops::RangeInclusive;

use crate::life::{Position, Size, World};
use crate::observe::Heading;
use crate::observe::TraceFilter;
use crate::protocol::Address;

pub(crate) struct Plan {
    pub size: Size,
    pub world: World,
    pub mutants: bool,
    pub engine: &'static str,
    /// The file or pattern. This and the comments are the user's text, to be escaped by every
    /// export.
    pub source: String,
    pub comments: Vec<String>,
    pub filter: TraceFilter,
    /// The generations that the run may reach.
    pub run: RangeInclusive<u64>,
    /// Whether the end of `run` is only a far cap, as with `--until-end` alone.
    pub open_ended: bool,
}

impl Plan {
    pub(super) fn heading(&self) -> Heading {
        let cells = self.filter.cells.iter();
        Heading {
            size: self.size,
            edges: self.world.edges,
            rule: self.world.laws.rule,
            engine: self.engine.to_owned(),
            source: self.source.clone(),
            comments: self.comments.clone(),
            traced_cells: cells.map(|cell| self.size.position(cell.index())).collect(),
        }
    }

    pub(super) fn traced_generations(&self) -> Result<u64, String> {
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
        self.size.positions().filter(|&at| self.is_traced(at))
    }

    /// The sender and receiver of each traced `State` in a generation.
    pub(super) fn states(&self) -> impl Iterator<Item = (Position, Position)> {
        let pairs = self.size.positions().flat_map(move |from| {
            let neighbours = self.size.neighbours(from, self.world.edges);
            neighbours.map(move |(_, to)| (from, to))
        });
        pairs.filter(|&(from, to)| self.is_traced(from) || self.is_traced(to))
    }

    fn is_traced(&self, at: Position) -> bool {
        self.filter.has_actor(Address::cell(self.size.index(at)))
    }
}
