//! A rectangle of cells.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use strum::{IntoStaticStr, VariantArray};

use super::{Named, Position, Size};

/// The state of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum State {
    /// Written `O`.
    #[default]
    Dead,
    /// A normal live cell, written `X`.
    Live,
    /// A mutant that never dies by the rule, and spreads. Written `C`.
    Cancer,
    /// A mutant that eats its neighbours. Written `M`.
    Macrophage,
}

impl State {
    /// Returns `true` for every state but `Dead`.
    pub fn is_alive(self) -> bool {
        self != State::Dead
    }

    pub(crate) fn from_alive(alive: bool) -> State {
        if alive { State::Live } else { State::Dead }
    }

    pub(crate) fn letter(self) -> char {
        match self {
            State::Dead => 'O',
            State::Live => 'X',
            State::Cancer => 'C',
            State::Macrophage => 'M',
        }
    }

    fn from_letter(letter: char) -> Option<State> {
        match letter {
            '.' => Some(State::Dead),
            _ => State::ALL
                .iter()
                .copied()
                .find(|state| state.letter() == letter),
        }
    }
}

/// A board: at least one cell, and at most 2<sup>28</sup>.
///
/// A grid prints as rows of `X` and `O`, and can be parsed from such rows.
///
/// ```
/// use threadlife::{Grid, State};
///
/// let mut grid = Grid::new(3, 2)?;
/// grid[(0, 1)] = State::Live; // (row, column)
/// assert_eq!(grid.to_string(), "OXO\nOOO");
/// assert_eq!(grid, "OXO OOO".parse()?);
/// # Ok::<(), threadlife::GridError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    cells: Vec<State>,
}

/// The error for a size or a text that cannot make a [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GridError(String);

impl Grid {
    /// Returns a board of dead cells.
    ///
    /// # Errors
    /// Fails if the board would have no cells, or more than 2<sup>28</sup>.
    pub fn new(width: usize, height: usize) -> Result<Grid, GridError> {
        let size = Size::new(width, height);
        Grid::check_size(size)?;
        Ok(Grid::dead(size))
    }

    /// Returns the number of columns.
    pub fn width(&self) -> usize {
        self.size.width
    }

    /// Returns the number of rows.
    pub fn height(&self) -> usize {
        self.size.height
    }

    /// Returns the state of a cell, or `None` outside the board.
    pub fn get(&self, row: usize, column: usize) -> Option<State> {
        let at = Position { row, column };
        self.size.contains(at).then(|| self.at(at))
    }

    /// Returns the number of living cells, of any kind.
    pub fn population(&self) -> usize {
        self.cells.iter().filter(|state| state.is_alive()).count()
    }

    /// Returns the rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[State]> {
        self.cells.chunks(self.size.width)
    }

    pub(crate) fn check_size(size: Size) -> Result<(), GridError> {
        match size.cells() {
            0 => Err(GridError(format!(
                "a {size} board has no cells; each side must be at least 1"
            ))),
            1..=Size::MOST_CELLS => Ok(()),
            _ => Err(GridError(format!(
                "a {size} board is too large: the limit is {} cells (16384x16384); use a smaller \
                 one",
                Size::MOST_CELLS
            ))),
        }
    }

    /// Returns a board of dead cells. `size` must have passed `check_size`.
    pub(crate) fn dead(size: Size) -> Grid {
        Grid {
            size,
            cells: vec![State::Dead; size.cells()],
        }
    }

    pub(crate) fn from_fn(size: Size, state_at: impl FnMut(Position) -> State) -> Grid {
        let mut cells = Vec::with_capacity(size.cells());
        size.positions()
            .map(state_at)
            .for_each(|state| cells.push(state));
        Grid { size, cells }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn at(&self, at: Position) -> State {
        self.cells[self.size.index(at)]
    }

    #[cfg(feature = "cli")]
    pub(crate) fn set(&mut self, at: Position, state: State) {
        self.cells[self.size.index(at)] = state;
    }

    pub(crate) fn cells(&self) -> &[State] {
        &self.cells
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [State] {
        &mut self.cells
    }

    /// Returns the cells packed 32 to a word, for hashing.
    pub(crate) fn packed(&self) -> impl Iterator<Item = u64> {
        let pack = |cells: &[State]| {
            cells
                .iter()
                .fold(0, |word, &state| word << 2 | state as u64)
        };
        self.cells.chunks(32).map(pack)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn has_life_on_border(&self) -> bool {
        self.living().any(|at| self.size.is_on_border(at))
    }

    /// Returns the positions of the living cells, row by row.
    #[cfg(feature = "cli")]
    pub(crate) fn living(&self) -> impl Iterator<Item = Position> {
        self.size.positions().filter(|&at| self.at(at).is_alive())
    }

    /// Returns, row by row, the positions where this board differs from `other`. The sizes must be
    /// equal.
    #[cfg(feature = "cli")]
    pub(crate) fn differences<'a>(
        &'a self,
        other: &'a Grid,
    ) -> impl Iterator<Item = Position> + 'a {
        self.size
            .positions()
            .filter(|&at| self.at(at) != other.at(at))
    }

    /// Returns a copy on a board of `size`, moved `shift` cells down and right. Cells that do not fit
    /// are lost.
    #[cfg(feature = "cli")]
    pub(crate) fn placed(&self, size: Size, shift: isize) -> Grid {
        if size == self.size && shift == 0 {
            return self.clone();
        }
        Grid::from_fn(size, |at| {
            let row = at.row.wrapping_add_signed(-shift);
            let column = at.column.wrapping_add_signed(-shift);
            self.get(row, column).unwrap_or_default()
        })
    }

    #[cfg(feature = "cli")]
    pub(crate) fn inverted(&self) -> Grid {
        Grid::from_fn(self.size, |at| State::from_alive(!self.at(at).is_alive()))
    }

    pub(crate) fn transposed(&self) -> Grid {
        Grid::from_fn(Size::new(self.height(), self.width()), |at| {
            self[(at.column, at.row)]
        })
    }
}

/// The index is `(row, column)`. Panics outside the board.
impl Index<(usize, usize)> for Grid {
    type Output = State;

    fn index(&self, (row, column): (usize, usize)) -> &State {
        &self.cells[row * self.size.width..][..self.size.width][column]
    }
}

impl IndexMut<(usize, usize)> for Grid {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut State {
        &mut self.cells[row * self.size.width..][..self.size.width][column]
    }
}

/// Parses rows of `X`, `O` (or `.`), `C` and `M`, with white space between the rows.
impl FromStr for Grid {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Grid, GridError> {
        let width = text
            .split_whitespace()
            .next()
            .map_or(0, |row| row.chars().count());
        let mut grid = Grid::new(width, text.split_whitespace().count())?;
        for (row, letters) in text.split_whitespace().enumerate() {
            if letters.chars().count() != width {
                return Err(GridError(format!(
                    "row {row} is not {width} cells long, as row 0 is"
                )));
            }
            for (column, letter) in letters.chars().enumerate() {
                let Some(state) = State::from_letter(letter) else {
                    let problem = format!("cell {row},{column} is {letter:?}; expected X or O");
                    return Err(GridError(problem));
                };
                grid[(row, column)] = state;
            }
        }
        Ok(grid)
    }
}

/// Prints one line for each row, with no line break after the last row.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::with_capacity(self.width() + 1);
        for row in self.rows() {
            line.extend(row.iter().map(|&state| state.letter() as u8));
            f.write_str(str::from_utf8(&line).expect("the letters are ASCII"))?;
            line.clear();
            line.push(b'\n');
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {}\n{self}", self.size)
    }
}
