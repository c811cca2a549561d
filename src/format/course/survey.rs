//! The lines of a grid file that are not rows: titles, sizes, counts, notes, and damage.

use super::row::{self, first_unknown, is_numeric, marks};
use super::spelling::Spelling;
use crate::format::text::{Line, excerpt, parse_count};
use crate::format::{FormatError, Note};
use crate::life::Size;

const A_CELL: &str = "a cell, such as X, *, #, @ or 1 for live, and O, 0, ., - or _ for dead";

/// What the rows say about the other lines.
pub(super) struct Survey<'a> {
    size: Size,
    pub spelling: Spelling,
    first: Line<'a>,
    /// The numbers above the grid, with their lines.
    numbers: Vec<(u64, Line<'a>)>,
    count_below: Option<(u64, Line<'a>)>,
    /// Whether the notes below the grid have begun.
    is_in_notes: bool,
}

/// What the numbers above a grid can be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Header {
    Nothing,
    Count(u64),
    Size { count: Option<u64> },
    SideAndCount(u64),
}

impl<'a> Survey<'a> {
    pub fn new(size: Size, spelling: Spelling, first: Line<'a>) -> Survey<'a> {
        Survey {
            size,
            spelling,
            first,
            numbers: Vec::new(),
            count_below: None,
            is_in_notes: false,
        }
    }

    pub fn read_before(&mut self, line: Line<'a>) -> Result<(), FormatError> {
        if is_numeric(line) {
            for (offset, word) in line.words() {
                let sides = [self.size.width, self.size.height];
                if !sides.iter().any(|side| word == side.to_string().as_bytes()) {
                    self.check_is_no_row(line, word)?;
                }
                let number = number(line, offset, word)?;
                if self.numbers.len() == 3 {
                    return Err(line.error(
                        offset,
                        "too many numbers above the grid; expected its size and a count",
                    ));
                }
                self.numbers.push((number, line));
            }
        } else if !self.is_ruler(line) && (row::width(line).is_some() || self.is_damaged_row(line))
        {
            return Err(self.bad_row(line));
        }
        Ok(())
    }

    pub fn read_after(&mut self, line: Line<'a>) -> Result<(), FormatError> {
        let mut words = line.words();
        match (words.next(), words.next()) {
            _ if self.is_in_notes => {}
            (Some((offset, word)), None) if is_numeric(line) && self.count_below.is_none() => {
                self.check_is_no_row(line, word)?;
                self.count_below = Some((number(line, offset, word)?, line));
            }
            _ if self.is_ruler(line) => {}
            // The size shows that no row is missing, so this is no damaged one.
            _ if row::width(line).is_none() && matches!(self.header()?, Header::Size { .. }) => {
                self.is_in_notes = true
            }
            _ if row::width(line).is_some() || self.is_damaged_row(line) => {
                return Err(self.bad_row(line));
            }
            _ if self.note().is_some() => self.is_in_notes = true,
            _ => {
                let expected = "only a count below a grid of no stated size; remove this line";
                return Err(line.unexpected(line.indent(), expected));
            }
        }
        Ok(())
    }

    /// Among rows of 1 and 0, what looks like a number may be a row that was cut short.
    fn check_is_no_row(&self, line: Line, word: &[u8]) -> Result<(), FormatError> {
        let could_be_row = self.spelling.uses(b'0') || self.spelling.uses(b'1');
        if could_be_row && row::cells_touch(self.first) {
            let only_cells = word
                .iter()
                .all(|&byte| byte == b'0' || self.spelling.uses(byte));
            let is_long = 2 * word.len() > self.size.width;
            if (word.len() > 1 && word[0] == b'0')
                || (is_long && only_cells)
                || (word.len() > 4 && self.is_damaged_row(line))
            {
                return Err(self.bad_row(line));
            }
        }
        Ok(())
    }

    /// Two numbers are the size if they can be.
    fn header(&self) -> Result<Header, FormatError> {
        let sides = [self.size.width as u64, self.size.height as u64];
        match self.numbers[..] {
            [] => Ok(Header::Nothing),
            [(count, _)] => Ok(Header::Count(count)),
            [(a, _), (b, _), ..] if [a, b] == sides || [b, a] == sides => {
                let count = self.numbers.get(2).map(|&(count, _)| count);
                Ok(Header::Size { count })
            }
            [(side, _), (count, _)] if [side, side] == sides => Ok(Header::SideAndCount(count)),
            [(a, line), (b, _), ..] => {
                let problem = format!("the size {a} by {b} does not match the {} grid", self.size);
                Err(line.error(0, format!("{problem} below; are rows missing?")))
            }
        }
    }

    /// The generations that the file asks for.
    pub fn count(&self) -> Result<Option<u64>, FormatError> {
        let above = match self.header()? {
            Header::Nothing => None,
            Header::Count(count) | Header::SideAndCount(count) => Some(count),
            Header::Size { count } => count,
        };
        match (above, self.count_below) {
            (Some(above), Some((below, line))) if above != below => {
                let problem = format!("the count is {below} here and {above} above the grid");
                Err(line.error(0, format!("{problem}; keep one")))
            }
            (above, below) => Ok(above.or(below.map(|(count, _)| count))),
        }
    }

    pub fn note(&self) -> Option<Note> {
        matches!(self.header(), Ok(Header::SideAndCount(_))).then_some(Note::SideAndCount)
    }

    fn is_ruler(&self, line: Line) -> bool {
        row::ruler(line).is_some_and(|symbol| !self.spelling.uses(symbol))
    }

    /// Whether a line with unknown characters is still more like a row than like a title.
    fn is_damaged_row(&self, line: Line) -> bool {
        let width = self.size.width;
        let characters = marks(line).filter(|&(_, byte)| byte & 0xc0 != 0x80);
        let length = characters.clone().count();
        let known = characters
            .clone()
            .filter(|&(_, byte)| self.spelling.uses(byte))
            .count();
        let ends_in_a_row = width > 3
            && characters
                .clone()
                .rev()
                .take_while(|&(_, byte)| self.spelling.uses(byte))
                .count()
                >= width;
        let one_symbol = characters
            .clone()
            .zip(characters.skip(1))
            .all(|(a, b)| a.1 == b.1);
        (2 * known > length && 2 * known >= width)
            || (length == width && (3 * known >= length || one_symbol))
            || ends_in_a_row
    }

    pub fn bad_row(&self, line: Line) -> FormatError {
        let width = self.size.width;
        let found = marks(line).count();
        if let Some(offset) = first_unknown(line).or(row::empty_field(line)) {
            return line.unexpected(offset, A_CELL);
        }
        if found == width {
            return line.unexpected(line.indent(), "a row of the grid, not a number");
        }
        let offset = marks(line)
            .nth(width)
            .map_or(line.bytes.len(), |(offset, _)| offset);
        line.error(
            offset,
            format!(
                "this row has {found} cells; expected {width}, as on line {}",
                self.first.number
            ),
        )
    }

    /// Refuses gaps that would shift cells if they were skipped.
    pub fn check_layout(
        &self,
        rows: impl Iterator<Item = Line<'a>> + Clone,
    ) -> Result<(), FormatError> {
        let offsets = |line: Line<'a>| marks(line).map(|(offset, _)| offset);
        let spells_dead = self.spelling.has_dead_symbol();
        // Blank lines could part two grids or stand for a lost row, unless they are regular or
        // leave a square.
        let spacing = rows
            .clone()
            .nth(1)
            .map_or(1, |second| second.number - self.first.number);
        for (index, line) in rows.enumerate() {
            if let Some(offset) = row::empty_field(line) {
                return Err(line.error(offset, format!("an empty field; expected {A_CELL}")));
            }
            if !spells_dead && !offsets(line).eq(offsets(self.first)) {
                return Err(line.error(
                    0,
                    "the gaps differ from row to row; write dead cells as O or '.'",
                ));
            }
            if line.number != self.first.number + index * spacing
                && !(spells_dead && self.size.width == self.size.height)
            {
                return Err(line.error(
                    0,
                    "a blank line splits the rows; expected one grid, with none inside it",
                ));
            }
        }
        Ok(())
    }
}

fn number(line: Line, offset: usize, word: &[u8]) -> Result<u64, FormatError> {
    let text = excerpt(word, 30);
    let problem = || format!("found {text}; expected a generation count from 0 to 2^64 - 1");
    parse_count(&text).ok_or_else(|| line.error(offset, problem()))
}
