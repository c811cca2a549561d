//! What is known of a trace before the run: its heading, and how large it will be.

use std::ops::RangeInclusive;

use serde_json::json;

use crate::engine::TraceFilter;
use crate::life::{Named, Position, Size, World};
use crate::protocol::Address;

/// Goes up only if a field changes its meaning or goes away.
const SCHEMA: u32 = 1;

pub(crate) struct Plan {
    pub size: Size,
    pub world: World,
    pub mutants: bool,
    pub engine: &'static str,
    /// The file or pattern. This and the comments are the user's text, to be escaped by every export.
    pub source: String,
    pub comments: Vec<String>,
    pub filter: TraceFilter,
    /// The generations that the run may reach.
    pub run: RangeInclusive<u64>,
    /// Whether the end of `run` is only a far cap, as with `--until-end` alone.
    pub open_ended: bool,
}

impl Plan {
    /// The `start` event.
    pub(super) fn heading(&self) -> serde_json::Value {
        let cells = self
            .filter
            .cells
            .iter()
            .map(|&cell| self.size.position(cell.index()));
        json!({
            "event": "start",
            "schema": SCHEMA,
            "width": self.size.width,
            "height": self.size.height,
            "edges": self.world.edges.name(),
            "rule": self.world.laws.rule.to_string(),
            "engine": self.engine,
            "source": self.source,
            "comments": self.comments,
            "traced_cells": cells.map(|at| [at.row, at.column]).collect::<Vec<_>>(),
        })
    }

    pub(super) fn traced_generations(&self) -> Result<u64, String> {
        let (mut first, mut last) = (*self.run.start(), *self.run.end());
        match &self.filter.generations {
            Some(range) => (first, last) = (first.max(*range.start()), last.min(*range.end())),
            None if self.open_ended => {
                return Err("this format needs to know where the trace ends; give -g or --trace-generations"
                    .to_owned());
            }
            None => {}
        }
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
