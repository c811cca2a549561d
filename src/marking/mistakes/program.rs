//! A Life program as a student might write it, with a setting for each thing that can go wrong.

use crate::life::{Direction, Edges, Position, Rule, Size, World};

#[derive(Clone, PartialEq)]
pub(crate) struct ProgramModel {
    pub rule: Rule,
    pub edges: Edges,
    pub counting: Counting,
    pub update: UpdateStyle,
    pub omission: Omission,
    pub length: Length,
    pub printing: Printing,
    pub padding: Padding,
    /// Some courses ask for an outer ring of cells that is never computed, and stays empty.
    pub has_empty_border: bool,
}

/// The cells that the program counts as neighbours.
#[derive(Clone, PartialEq)]
pub(crate) enum Counting {
    Correct,
    /// Only the top and left edges wrap around, as index -1 does in Python.
    NegativeIndex,
    /// Neighbours are found by offsets in a flat array.
    Flat,
    NeverTheFirst,
    NeverTheLast,
    Without(Direction),
    /// A neighbour check in any of these directions stops one row or column short of the edge.
    ShortOf(&'static [Direction]),
    /// Only the cells in the same band of rows count.
    InBands(Workers, Split),
}

/// The number of workers that share the rows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Workers {
    Fixed(usize),
    /// The number of threads that the program is told to use. `ProgramModel::told` fills in the number.
    Told,
}

/// Says which bands get the extra rows when the rows do not divide evenly.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Split {
    Evenly,
    ToTheLast,
    ToTheFirstFew,
    FromTheLast,
}

impl Split {
    /// Returns the first row of band `number`.
    pub fn first_row(self, rows: usize, bands: usize, number: usize) -> usize {
        match self {
            Split::Evenly => number * rows / bands,
            Split::ToTheLast => number * (rows / bands),
            Split::ToTheFirstFew => number * (rows / bands) + number.min(rows % bands),
            Split::FromTheLast => number * rows.div_ceil(bands),
        }
    }
}

/// Extra cells around the board, which the program computes but does not print.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Padding {
    None,
    AllRound,
    BelowAndRight,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum UpdateStyle {
    Copied,
    InPlace(UpdateOrder),
    /// Updated in place, from the second generation on.
    Aliased(UpdateOrder),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum UpdateOrder {
    ByRows,
    ByColumns,
}

/// The cells that the program never computes.
#[derive(Clone, PartialEq)]
pub(crate) enum Omission {
    Nothing,
    Border(Left),
    LastRows(usize, Left),
    /// The rows that are left over when each worker gets the same number of rows.
    Remainder(Workers, Left),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Left {
    Unchanged,
    Dead,
    /// The program swaps two boards, and the second board began empty. So a cell that began alive is
    /// dead in every second generation.
    Swapped,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Length {
    Right,
    OneTooMany,
    OneTooFew,
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Printing {
    Correct,
    Inverted,
    Swapped,
}

impl ProgramModel {
    pub fn right(world: &World) -> ProgramModel {
        ProgramModel {
            rule: world.laws.rule,
            edges: world.edges,
            counting: Counting::Correct,
            update: UpdateStyle::Copied,
            omission: Omission::Nothing,
            length: Length::Right,
            printing: Printing::Correct,
            padding: Padding::None,
            has_empty_border: false,
        }
    }

    /// Returns this program as it behaves when it is told to use `threads` threads.
    pub fn told(&self, threads: usize) -> ProgramModel {
        let mut program = self.clone();
        if let Counting::InBands(workers @ Workers::Told, _) = &mut program.counting {
            *workers = Workers::Fixed(threads);
        }
        if let Omission::Remainder(workers @ Workers::Told, _) = &mut program.omission {
            *workers = Workers::Fixed(threads);
        }
        program
    }

    pub fn neighbour(&self, size: Size, at: Position, direction: Direction) -> Option<Position> {
        let correct = || size.neighbour(at, direction, self.edges);
        match &self.counting {
            Counting::Correct => correct(),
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
            Counting::NeverTheFirst => correct().filter(|to| to.row > 0 && to.column > 0),
            Counting::NeverTheLast => {
                correct().filter(|to| to.row + 1 < size.height && to.column + 1 < size.width)
            }
            Counting::Without(missing) => correct().filter(|_| direction != *missing),
            Counting::ShortOf(ways) => correct().filter(|to| {
                let is_end = |way: &Direction| match way {
                    Direction::North => to.row == 0 && at.row == 1,
                    Direction::West => to.column == 0 && at.column == 1,
                    Direction::South => to.row + 1 == size.height && at.row + 1 == to.row,
                    _ => to.column + 1 == size.width && at.column + 1 == to.column,
                };
                !ways.iter().any(is_end)
            }),
            Counting::InBands(workers, split) => {
                let bands = workers.count();
                let first_row = |number| split.first_row(size.height, bands, number);
                let band = |row| (1..bands).filter(|&it| first_row(it) <= row).count();
                correct().filter(|to| to.row == at.row || band(to.row) == band(at.row))
            }
        }
    }

    /// Returns the state in which the program leaves the cell `at`, or `None` if the program computes
    /// the cell.
    pub fn omits(&self, size: Size, at: Position) -> Option<Left> {
        let is_in_last = |rows: usize| at.row + rows >= size.height;
        match self.omission {
            _ if self.has_empty_border && size.is_on_border(at) => Some(Left::Dead),
            Omission::Border(left) if size.is_on_border(at) => Some(left),
            Omission::LastRows(rows, left) if is_in_last(rows) => Some(left),
            Omission::Remainder(workers, left) if is_in_last(size.height % workers.count()) => {
                Some(left)
            }
            _ => None,
        }
    }
}

impl Workers {
    fn count(self) -> usize {
        match self {
            Workers::Fixed(count) => count,
            Workers::Told => 1,
        }
    }
}
