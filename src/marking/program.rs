//! A Life program as a student might write it, with a setting for each thing that can go wrong.

use std::ops::Range;

use crate::life::{Direction, Edges, Position, Rule, Size, World};

#[derive(Clone, PartialEq)]
pub(super) struct Program {
    pub rule: Rule,
    pub edges: Edges,
    pub counting: Counting,
    pub update: Update,
    pub omission: Omission,
    pub length: Length,
    pub printing: Printing,
}

/// Which cells it takes for neighbours.
#[derive(Clone, PartialEq)]
pub(super) enum Counting {
    Rightly,
    /// Only the top and the left wrap.
    NegativeIndex,
    /// By offsets in a flat array.
    Flat,
    NeverTheFirst,
    NeverTheLast,
    Without(Direction),
    /// Only those in the same band. These are the first rows of all bands but the top one.
    InBands(Vec<usize>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Update {
    Copied,
    InPlace(Order),
    /// In place, from the second generation on.
    Aliased(Order),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    ByRows,
    ByColumns,
}

/// The cells that it never computes.
#[derive(Clone, PartialEq)]
pub(super) enum Omission {
    Nothing,
    Border(Left),
    Rows(Range<usize>, Left),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Left {
    Unchanged,
    Dead,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    Right,
    OneTooMany,
    OneTooFew,
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Printing {
    Rightly,
    Inverted,
    Swapped,
}

impl Program {
    pub fn right(world: &World) -> Program {
        Program {
            rule: world.laws.rule,
            edges: world.edges,
            counting: Counting::Rightly,
            update: Update::Copied,
            omission: Omission::Nothing,
            length: Length::Right,
            printing: Printing::Rightly,
        }
    }

    pub fn neighbour(&self, size: Size, at: Position, direction: Direction) -> Option<Position> {
        let rightly = || size.neighbour(at, direction, self.edges);
        match &self.counting {
            Counting::Rightly => rightly(),
            Counting::NegativeIndex => {
                let wrapped = size.neighbour(at, direction, Edges::Torus)?;
                let is_past_bottom = direction.rows_down() > 0 && at.row + 1 == size.height;
                let is_past_right = direction.columns_right() > 0 && at.column + 1 == size.width;
                (!is_past_bottom && !is_past_right).then_some(wrapped)
            }
            Counting::Flat => {
                let offset =
                    direction.rows_down() * size.width as isize + direction.columns_right();
                let index = size.index(at) as isize + offset;
                let cells = size.cells() as isize;
                let is_kept = self.edges == Edges::Torus || (0..cells).contains(&index);
                is_kept.then(|| size.position(index.rem_euclid(cells) as usize))
            }
            Counting::NeverTheFirst => rightly().filter(|to| to.row > 0 && to.column > 0),
            Counting::NeverTheLast => {
                rightly().filter(|to| to.row + 1 < size.height && to.column + 1 < size.width)
            }
            Counting::Without(missing) => rightly().filter(|_| direction != *missing),
            Counting::InBands(firsts) => {
                let band = |row| firsts.partition_point(|&first| first <= row);
                rightly().filter(|to| band(to.row) == band(at.row))
            }
        }
    }

    /// What becomes of a cell, if it is not computed.
    pub fn omits(&self, size: Size, at: Position) -> Option<Left> {
        match &self.omission {
            Omission::Border(left) if size.is_on_border(at) => Some(*left),
            Omission::Rows(rows, left) if rows.contains(&at.row) => Some(*left),
            _ => None,
        }
    }
}
