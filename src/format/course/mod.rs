//! Course grids: rows of cells, in the many spellings that courses use.
//!
//! A file is cut into three parts: the text above the rows, the rows, and the text below them. `lines`
//! or `list` makes the cut, and `surroundings` checks every line that is not a row. A line that could
//! be a damaged row is never skipped.

pub(crate) mod blanks;
pub(super) mod boxes;
mod lines;
mod list;
mod rows;
mod surroundings;

use self::rows::{GridRows, Parts};
pub(crate) use self::surroundings::Header;
use super::drawing::{Canvas, Drawing, Frame};
use super::syntax::row::{self, Row};
use super::syntax::{labels, spelling};
use super::text::{TextError, split_lines};
use super::{FormatError, Note};
use crate::life::{Size, State};

/// A grid that has passed every check. Its parts are slices of the file's text.
pub(crate) struct Table<'a> {
    pub size: Size,
    pub header: Header<'a>,
    rows: GridRows<'a>,
    /// The state that each symbol stands for.
    states: [State; 128],
}

impl<'a> Table<'a> {
    /// Reads the grid in `text`. `asked` is the board's size, if the user gave a size.
    pub fn read(text: &'a str, asked: Option<Size>) -> Result<Table<'a>, FormatError> {
        Table::parse(text, asked).map_err(|fault| fault.located_in(text))
    }

    fn parse(text: &'a str, asked: Option<Size>) -> Result<Table<'a>, TextError<'a>> {
        let parts = match list::find(text)? {
            Some(parts) => parts,
            None => lines::find(text)?,
        };
        let size = folded(parts.block.size(), asked);
        let header = surroundings::read(&parts, size)?;
        parts.check_spelling()?;
        let Parts { rows, block, .. } = parts;
        let states = block.spelling.states();
        header.settings.check_legend(&states)?;
        Ok(Table {
            size,
            header,
            rows,
            states,
        })
    }

    /// Returns the text and the state of each cell, row by row.
    #[cfg(feature = "cli")]
    pub fn cells(&self) -> impl Iterator<Item = (&'a str, State)> {
        let written = self.rows.iter().flat_map(row::tokens);
        written.map(|cell| (cell, self.state_of(cell)))
    }

    fn state_of(&self, cell: &str) -> State {
        let symbol = spelling::symbol(cell).expect("every cell was checked");
        self.states[usize::from(symbol)]
    }

    fn paint(&self, canvas: &mut Canvas) -> Result<(), FormatError> {
        let by_byte: [State; 256] = std::array::from_fn(|byte| {
            let symbol = spelling::symbol(&char::from(byte as u8).to_string());
            symbol.map_or(State::Dead, |symbol| self.states[usize::from(symbol)])
        });
        let mut states = Vec::new();
        let mut next_row = 0;
        for line in self.rows.iter() {
            let cells = row::tokens(line);
            states.clear();
            match cells.as_bytes() {
                Some(bytes) => states.extend(bytes.iter().map(|&byte| by_byte[usize::from(byte)])),
                None => states.extend(cells.map(|cell| self.state_of(cell))),
            }
            // One line can hold the whole board.
            for row in states.chunks(self.size.width) {
                canvas.put_row(next_row, row)?;
                next_row += 1;
            }
        }
        Ok(())
    }
}

/// Returns the board's size. A single row is folded into the size `asked`, if the row has exactly that
/// many cells.
fn folded(found: Size, asked: Option<Size>) -> Size {
    match asked {
        Some(asked) if found.height == 1 && found.width == asked.cells() => asked,
        _ => found,
    }
}

pub(super) fn parse(text: &str, asked: Option<Size>) -> Result<Drawing<'_>, FormatError> {
    let mut table = Table::read(text, asked)?;
    let settings = std::mem::take(&mut table.header.settings);
    let size = table.size;
    let count = table.header.count;
    let gives_one_side = table.header.side.is_some();
    let mut drawing = Drawing::new(size, Frame::Board, move |canvas| table.paint(canvas));
    drawing.count = count;
    settings.apply(&mut drawing, text)?;
    if gives_one_side {
        drawing.notes.push(Note::SideAndCount);
    }
    Ok(drawing)
}

/// Returns `true` if `text` has labelled rows, or several rows of three cells or more. Such a text is a
/// grid, even though its 0s and 1s could also be read as a list of numbers.
pub(super) fn has_wide_rows(text: &str) -> bool {
    let is_wide = |line: &&str| Row::parse(line).is_ok_and(|row| row.width >= 3);
    let rows = split_lines(text).filter(|line| is_wide(line) && !row::is_ruler(line));
    // A coordinate list can begin with three lines such as `100`, so such lines count for less.
    let is_one_number = |line: &&str| row::numbers(line).is_some_and(|all| all.len() == 1);
    let first_rows: Vec<&str> = rows.take(4).collect();
    let sure = first_rows
        .iter()
        .filter(|line| !is_one_number(line))
        .count();
    first_rows.len() + sure >= 4 || labels::first_row(text).is_some()
}
