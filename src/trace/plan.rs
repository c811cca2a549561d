//! What is known of a trace before the run: its heading, and how large it will be.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::life::chance::Chance;
use crate::life::{Grid, Position, Size, World};
use crate::observe::{Actor, Heading, TraceFilter};
use crate::protocol::{Address, CellId};

pub(crate) struct TracePlan {
    pub size: Size,
    pub world: World,
    pub is_plain: bool,
    pub engine: String,
    /// The file or pattern. This and the comments are the user's text, to be escaped by every
    /// export.
    pub source: String,
    pub comments: Vec<String>,
    pub filter: TraceFilter,
    /// The generations that the run may reach.
    pub run: RangeInclusive<u64>,
    /// Whether the end of `run` is only a far cap, as with `--until-end` alone.
    pub open_ended: bool,
    /// The start, if no generation will be traced.
    pub only_board: Option<Grid>,
}

impl TracePlan {
    /// Of a saved trace, with no generation as yet.
    pub(super) fn of_saved(heading: &Heading) -> TracePlan {
        let cells = heading.traced_cells.iter();
        let mut cells: Vec<CellId> = cells
            .map(|&at| CellId::new(heading.size.index(at)))
            .collect();
        cells.sort_unstable();
        TracePlan {
            size: heading.size,
            world: World::new(heading.edges, heading.rule),
            is_plain: heading.mutation.is_none_or(|it| it.mutate == Chance::NEVER),
            engine: heading.engine.clone(),
            source: heading.source.clone(),
            comments: heading.comments.clone(),
            filter: TraceFilter {
                cells,
                generations: None,
            },
            run: RangeInclusive::new(1, 0),
            open_ended: false,
            only_board: None,
        }
    }

    pub fn heading(&self) -> Heading {
        let cells = self.filter.cells.iter();
        Heading {
            size: self.size,
            edges: self.world.edges,
            rule: self.world.laws.rule,
            engine: self.engine.clone(),
            source: self.source.clone(),
            comments: self.comments.clone(),
            traced_cells: cells.map(|cell| self.size.position(cell.index())).collect(),
            mutation: Some(self.world.laws.mutation),
            only_board: self.only_board.clone(),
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

    pub(super) fn messages_a_generation(&self) -> usize {
        4 * self.cells().count() + self.states().count()
    }

    /// Those that send or receive a traced message, but no more than `most`.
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
        self.filter.has_actor(Address::cell(self.size.index(at)))
    }
}

pub(crate) fn check_trace_cells(cells: &[Position], size: Size) -> Result<(), String> {
    let Some(at) = cells.iter().find(|&&at| !size.contains(at)) else {
        return Ok(());
    };
    let corner = size.position(size.cells() - 1);
    Err(format!(
        "--trace-cell {at} is off the {size} board; give 0,0 to {corner}"
    ))
}
