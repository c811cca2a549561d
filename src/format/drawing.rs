//! A file that has been measured but not yet painted, and the placing of its cells on a board.

use super::text::excerpt;
use super::{FormatError, Remedy};
use crate::life::{Edges, Grid, Position, Rule, Size, State};

const PATTERN_MARGIN: usize = 6;

type Paint<'a> = Box<dyn Fn(&mut Canvas) -> Result<(), FormatError> + 'a>;

pub(crate) struct Drawing<'a> {
    /// The rectangle that the file's own coordinates refer to.
    pub extent: Size,
    pub frame: Frame,
    paint: Paint<'a>,
    /// An unsupported rule is an error only if no option replaces it.
    pub rule: Option<Result<Rule, FormatError>>,
    pub edges: Option<Edges>,
    /// The number of generations that the file asks for.
    pub count: Option<u64>,
    /// The generation of the board in the file.
    pub generation: u64,
    /// The first few comments.
    pub comments: Vec<String>,
    pub notes: Vec<Note>,
}

/// An assumption that the reader made, or a fact about the file that may surprise the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    DeadEdges,
    GreyThreshold,
    /// The two numbers above a grid did not match its size, so they were read as its side and the
    /// count.
    SideAndCount,
    /// The first of a list's pairs was read as its size.
    SizeLine,
    /// Golly reads `#CXRLE` only at the top of a file.
    LatePosition,
    /// Golly writes this format, and Golly runs a `B0` rule in a different way.
    FromGolly,
}

#[derive(Clone, Copy)]
pub(crate) enum Frame {
    /// The extent is the board.
    Board,
    /// The extent needs a board around it.
    Pattern,
    /// The extent lies on a board of this size, perhaps with its top left at Golly's `(x, y)`.
    Bounded(Size, Option<(i64, i64)>),
}

impl<'a> Drawing<'a> {
    pub(super) fn new(
        extent: Size,
        frame: Frame,
        paint: impl Fn(&mut Canvas) -> Result<(), FormatError> + 'a,
    ) -> Self {
        Drawing {
            extent,
            frame,
            paint: Box::new(paint),
            rule: None,
            edges: None,
            count: None,
            generation: 0,
            comments: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Makes a board of `size` on which only the cells that `living` lists are live.
    pub fn of_living<I: IntoIterator<Item = Position>>(
        size: Size,
        living: impl Fn() -> I + 'a,
    ) -> Self {
        Drawing::new(size, Frame::Board, move |canvas| {
            let mut cells = living().into_iter();
            cells.try_for_each(|at| canvas.put(at.row, at.column, State::Live))
        })
    }

    pub(super) fn add_comment(&mut self, text: &[u8]) {
        if self.comments.len() < 4 && !text.trim_ascii().is_empty() {
            self.comments.push(excerpt(text.trim_ascii(), 200));
        }
    }

    /// Returns the size of the drawing's board, for use when no option sets a size.
    pub fn size(&self) -> Size {
        let with_margin =
            |side: usize| side.saturating_add(PATTERN_MARGIN).max(Size::DEFAULT.width);
        match self.frame {
            Frame::Board => self.extent,
            Frame::Pattern => Size::new(
                with_margin(self.extent.width),
                with_margin(self.extent.height),
            ),
            Frame::Bounded(size, _) => size,
        }
    }

    /// Paints the drawing with no board around it.
    #[cfg(feature = "cli")]
    pub fn paint_alone(mut self) -> Result<Grid, FormatError> {
        self.frame = Frame::Board;
        self.paint(self.extent)
    }

    /// Returns a board of `size`, with the drawing placed where Golly would place it.
    pub fn paint(&self, size: Size) -> Result<Grid, FormatError> {
        Grid::check_size(size).map_err(FormatError::new)?;
        let half = |side: usize| (side / 2) as i128;
        let (x, y) = match self.frame {
            Frame::Bounded(_, Some((x, y))) => (x.into(), y.into()),
            _ => (-half(self.extent.width), -half(self.extent.height)),
        };
        let left = half(size.width) + x;
        let top = half(size.height) + y;
        let mut canvas = Canvas {
            grid: None,
            size,
            extent: self.extent,
            left,
            top,
        };

        let right = left + self.extent.width as i128;
        let bottom = top + self.extent.height as i128;
        if left < 0 || top < 0 || right > size.width as i128 || bottom > size.height as i128 {
            // Only dead cells may lie off the board. A dry run checks that before the board is
            // allocated.
            (self.paint)(&mut canvas)?;
        }
        let mut grid = Grid::dead(size);
        (self.paint)(&mut Canvas {
            grid: Some(&mut grid),
            ..canvas
        })?;
        Ok(grid)
    }
}

pub(super) struct Canvas<'a> {
    grid: Option<&'a mut Grid>,
    size: Size,
    extent: Size,
    left: i128,
    top: i128,
}

impl Canvas<'_> {
    /// Paints a whole row of the drawing at once.
    pub fn put_row(&mut self, row: usize, states: &[State]) -> Result<(), FormatError> {
        if let Some(first) = self.place_of_run(row, 0, states.len()) {
            if let Some(grid) = &mut self.grid {
                grid.cells_mut()[first..first + states.len()].copy_from_slice(states);
            }
            return Ok(());
        }
        // Part of the row is off the board, which is allowed if those cells are dead.
        let mut cells = states.iter().enumerate();
        cells.try_for_each(|(column, &state)| self.put(row, column, state))
    }

    /// Returns the board's index of the run's first cell, or `None` if any of the run is off the board.
    fn place_of_run(&self, row: usize, column: usize, length: usize) -> Option<usize> {
        let row = usize::try_from(self.top + row as i128).ok()?;
        let column = usize::try_from(self.left + column as i128).ok()?;
        let is_on_board = row < self.size.height && column.checked_add(length)? <= self.size.width;
        is_on_board.then(|| self.size.index(Position { row, column }))
    }

    pub fn put(&mut self, row: usize, column: usize, state: State) -> Result<(), FormatError> {
        if state.is_alive() {
            self.put_run(row, column, 1, state)
        } else {
            Ok(())
        }
    }

    pub fn put_run(
        &mut self,
        row: usize,
        column: usize,
        length: usize,
        state: State,
    ) -> Result<(), FormatError> {
        let Some(first) = self.place_of_run(row, column, length) else {
            let problem = format!(
                "a live cell of this {} pattern falls outside the {} board",
                self.extent, self.size
            );
            return Err(FormatError::new(problem).with(Remedy::LargerSize));
        };
        if let Some(grid) = &mut self.grid {
            grid.cells_mut()[first..first + length].fill(state);
        }
        Ok(())
    }
}
