//! Sizes, positions, and the neighbours of a cell.

use std::fmt;
use std::str::FromStr;

use strum::{IntoStaticStr, VariantArray};

use super::{NameError, Named};

/// The kind of neighbours that cells have beyond the border of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Edges {
    /// Beyond the border, all cells are dead for ever.
    #[default]
    Dead,
    /// The board wraps round, so each border touches the opposite border.
    Torus,
}

/// Parses `dead` or `torus`, in upper or lower case.
impl FromStr for Edges {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Edges, NameError> {
        Edges::parse(name)
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A cell's place, counted from 0 at the top left.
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

    /// Reads `WIDTHxHEIGHT`, such as `20x30` or `20 × 30`.
    pub fn from_text(text: &str) -> Option<Size> {
        Size::from_text_with(text, |side| side.parse().ok())
    }

    /// Like `from_text`, but `read_side` reads each of the two numbers.
    pub fn from_text_with(text: &str, read_side: fn(&str) -> Option<usize>) -> Option<Size> {
        let (width, height) = text.split_once(['x', '×'])?;
        Some(Size::new(
            read_side(width.trim())?,
            read_side(height.trim())?,
        ))
    }

    /// Returns the number of cells. The product saturates, so an absurd size still compares as too
    /// large.
    pub fn cells(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    pub fn contains(self, at: Position) -> bool {
        at.row < self.height && at.column < self.width
    }

    #[cfg(feature = "cli")]
    pub fn is_on_border(self, at: Position) -> bool {
        let is_end = |place: usize, side: usize| place == 0 || place + 1 == side;
        is_end(at.row, self.height) || is_end(at.column, self.width)
    }

    /// Returns the number of the cell at `at`. Cells are numbered row by row.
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
        Some(Position {
            row: shift(at.row, direction.rows_down(), self.height)?,
            column: shift(at.column, direction.columns_right(), self.width)?,
        })
    }

    /// Returns each direction from `at` that leads to a cell, with that cell's position.
    pub fn neighbours(
        self,
        at: Position,
        edges: Edges,
    ) -> impl Iterator<Item = (Direction, Position)> {
        let directions = Direction::ALL.iter().copied();
        directions
            .filter_map(move |direction| Some((direction, self.neighbour(at, direction, edges)?)))
    }
}

/// The direction from a cell to a neighbour. Neighbours are counted by direction, because on a small
/// torus several directions lead to the same cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
pub(crate) enum Direction {
    #[strum(serialize = "NW")]
    NorthWest,
    #[strum(serialize = "N")]
    North,
    #[strum(serialize = "NE")]
    NorthEast,
    #[strum(serialize = "W")]
    West,
    #[strum(serialize = "E")]
    East,
    #[strum(serialize = "SW")]
    SouthWest,
    #[strum(serialize = "S")]
    South,
    #[strum(serialize = "SE")]
    SouthEast,
}

impl Direction {
    pub fn opposite(self) -> Direction {
        match self {
            Direction::NorthWest => Direction::SouthEast,
            Direction::North => Direction::South,
            Direction::NorthEast => Direction::SouthWest,
            Direction::West => Direction::East,
            Direction::East => Direction::West,
            Direction::SouthWest => Direction::NorthEast,
            Direction::South => Direction::North,
            Direction::SouthEast => Direction::NorthWest,
        }
    }

    pub fn rows_down(self) -> isize {
        match self {
            Direction::NorthWest | Direction::North | Direction::NorthEast => -1,
            Direction::West | Direction::East => 0,
            Direction::SouthWest | Direction::South | Direction::SouthEast => 1,
        }
    }

    pub fn columns_right(self) -> isize {
        match self {
            Direction::NorthWest | Direction::West | Direction::SouthWest => -1,
            Direction::North | Direction::South => 0,
            Direction::NorthEast | Direction::East | Direction::SouthEast => 1,
        }
    }
}

/// A set of directions, one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Directions(u8);

impl Directions {
    pub fn insert(&mut self, direction: Direction) {
        self.0 |= 1 << direction as u8;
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

impl FromIterator<Direction> for Directions {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Directions {
        let mut set = Directions::default();
        for direction in directions {
            set.insert(direction);
        }
        set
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
