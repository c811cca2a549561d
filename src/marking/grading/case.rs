//! One test: a start, a count, and the right answer.

use crate::life::{Grid, Named, Position, Size, State, World};
use crate::marking::budget::Budget;
use crate::marking::diagnosis::Output;
use crate::marking::program::Program;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Group {
    Rule,
    Edges,
    Generations,
    Soups,
    /// Its cases are run many times.
    Races,
}

impl Named for Group {
    const ALL: &[Group] = &[
        Group::Rule,
        Group::Edges,
        Group::Generations,
        Group::Soups,
        Group::Races,
    ];

    fn name(self) -> &'static str {
        match self {
            Group::Rule => "rule",
            Group::Edges => "edges",
            Group::Generations => "generations",
            Group::Soups => "soups",
            Group::Races => "races",
        }
    }
}

impl Group {
    pub fn description(self) -> &'static str {
        match self {
            Group::Rule => "every count of neighbours",
            Group::Edges => "life on the edges and in the corners",
            Group::Generations => "0, 1, 2 and many generations",
            Group::Soups => "dense boards that do not settle",
            Group::Races => "the same input, again and again",
        }
    }
}

#[derive(Clone)]
pub(super) struct Case {
    /// What `--case` knows it by.
    pub name: String,
    pub group: Group,
    pub start: Grid,
    pub generations: u64,
    pub right: Grid,
}

impl Case {
    /// One that is in no suite. Its name spells it out, as `GENERATIONS:ROW,COLUMN:ROW,COLUMN`.
    pub fn spelled_out(start: Grid, generations: u64, world: &World) -> Case {
        let cells: String = start.living().map(|at| format!(":{at}")).collect();
        Case {
            name: format!("{generations}{cells}"),
            group: Group::Races,
            right: right_board(&start, generations, world),
            start,
            generations,
        }
    }

    pub fn for_repeating(&self) -> Case {
        Case {
            group: Group::Races,
            ..self.clone()
        }
    }

    /// As a program that printed `board` for it.
    pub fn output<'a>(&'a self, board: &'a Grid) -> Output<'a> {
        Output {
            start: &self.start,
            generations: self.generations,
            board,
        }
    }

    /// From a name that `spelled_out` gave.
    pub fn parse(name: &str, size: Size, world: &World) -> Option<Case> {
        let mut parts = name.split(':');
        let generations = parts.next()?.parse().ok()?;
        let mut start = Grid::dead(size);
        for part in parts {
            let (row, column) = part.split_once(',')?;
            let row = row.parse().ok()?;
            let column = column.parse().ok()?;
            let at = Some(Position { row, column }).filter(|&at| size.contains(at))?;
            start.set(at, State::Live);
        }
        Some(Case::spelled_out(start, generations, world))
    }
}

pub(super) fn right_board(start: &Grid, generations: u64, world: &World) -> Grid {
    let mut budget = Budget::UNLIMITED;
    let board = Program::right(world).board(start, generations, &mut budget);
    board.expect("there is no limit")
}
