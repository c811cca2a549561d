//! Sizes, positions, and who neighbours whom.

use std::fmt;

/// What lies beyond the border of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells that are dead for ever.
    #[default]
    Dead,
    /// The opposite border.
    Torus,
}

impl Edges {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Edges::Dead => "dead",
            Edges::Torus => "torus",
        }
    }
}

/// Counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Position {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub const DEFAULT: Size = Size::new(20, 20);
    pub const MOST_CELLS: usize = 1 << 28;

    pub const fn new(width: usize, height: usize) -> Size {
        Size { width, height }
    }

    /// Saturates, so that an absurd size still compares as too large.
    pub fn cells(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    pub fn contains(self, at: Position) -> bool {
        at.row < self.height && at.column < self.width
    }

    /// Cells are numbered row by row.
    pub fn index(self, at: Position) -> usize {
        at.row * self.width + at.column
    }

    pub fn position(self, index: usize) -> Position {
        Position {
            row: index / self.width,
            column: index % self.width,
        }
    }

    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.height)
            .flat_map(move |row| (0..self.width).map(move |column| Position { row, column }))
    }

    pub fn neighbour(self, at: Position, direction: Direction, edges: Edges) -> Option<Position> {
        let shift = |from: usize, by: isize, side: usize| match (from.checked_add_signed(by), edges)
        {
            (Some(to), _) if to < side => Some(to),
            (_, Edges::Dead) => None,
            (Some(_), Edges::Torus) => Some(0),
            (None, Edges::Torus) => Some(side - 1),
        };
        let (down, right) = direction.offset();
        Some(Position {
            row: shift(at.row, down, self.height)?,
            column: shift(at.column, right, self.width)?,
        })
    }
}

/// Neighbours are directions, not a set of cells: on a small torus, several lead to the same cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    NorthWest,
    North,
    NorthEast,
    West,
    East,
    SouthWest,
    South,
    SouthEast,
}

impl Direction {
    pub const ALL: [Direction; 8] = {
        use Direction::*;
        [
            NorthWest, North, NorthEast, West, East, SouthWest, South, SouthEast,
        ]
    };

    /// The opposite of each of `ALL`.
    pub const OPPOSITES: [Direction; 8] = {
        let mut opposites = Direction::ALL;
        opposites.reverse();
        opposites
    };

    pub fn name(self) -> &'static str {
        ["NW", "N", "NE", "W", "E", "SW", "S", "SE"][self as usize]
    }

    /// Rows down and columns right.
    fn offset(self) -> (isize, isize) {
        [
            (-1, -1),
            (-1, 0),
            (-1, 1),
            (0, -1),
            (0, 1),
            (1, -1),
            (1, 0),
            (1, 1),
        ][self as usize]
    }
}

/// A set of directions, one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Directions(u8);

impl Directions {
    pub fn matching(is_member: impl Fn(Direction) -> bool) -> Directions {
        Directions(
            Direction::ALL
                .into_iter()
                .map(|direction| u8::from(is_member(direction)) << direction as u8)
                .sum(),
        )
    }

    pub fn contains(self, direction: Direction) -> bool {
        self.0 & 1 << direction as u8 != 0
    }

    pub fn remove(&mut self, direction: Direction) {
        self.0 &= !(1 << direction as u8);
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
