//! One printed line as cells, without the frame, the label or the rank around them.

use arrayvec::ArrayVec;

use super::marks::known_symbol;
use crate::format::syntax::labels;
use crate::format::syntax::row::{self, Tokens};
use crate::format::text::is_separator;
use crate::life::Size;

pub(super) struct Row<'a> {
    /// A line with more different ones is text.
    pub marks: ArrayVec<&'a str, 4>,
    /// A place in `marks` for each cell. They can be those of a whole board.
    pub cells: Vec<u8>,
    /// The cells in one row.
    pub width: usize,
    /// The number of the row, or of the MPI rank that printed it.
    pub label: Option<i64>,
}

impl<'a> Row<'a> {
    /// `None` if the line is no row.
    pub fn read(line: &'a str, expected: Size, last_label: Option<i64>) -> Option<Row<'a>> {
        let width = expected.width;
        if line.len() < width.min(2) {
            return None;
        }
        let line = without_code(line);
        let whole = Row::split(line, width);
        if whole.as_ref().is_some_and(|row| row.fits(width)) {
            return whole;
        }
        let labelled = after_prefix(line, width).or_else(|| after_label(line, width, last_label));
        labelled.or_else(|| whole?.reshaped(line, expected))
    }

    /// `None` unless the whole text is one row of that width.
    pub fn exactly(text: &'a str, width: usize) -> Option<Row<'a>> {
        Row::split(text, width).filter(|row| row.fits(width))
    }

    /// Into words if they are cells, and otherwise into characters.
    fn split(text: &'a str, width: usize) -> Option<Row<'a>> {
        let words = Row::of(row::words(text));
        // A few words of text would pass for a narrow row.
        let are_cells = |words: &Row| words.is_known() || (words.width == width && width > 3);
        let words = words.filter(are_cells);
        words.or_else(|| Row::of(row::characters(text)))
    }

    fn of(tokens: Tokens<'a>) -> Option<Row<'a>> {
        let mut marks: ArrayVec<&str, 4> = ArrayVec::new();
        let mut cells = Vec::new();
        for token in tokens {
            let place = match marks.iter().position(|mark| mark.bytes().eq(token.bytes())) {
                Some(place) => place,
                None if can_be_mark(token) => {
                    marks.try_push(token).ok().map(|()| marks.len() - 1)?
                }
                None => return None,
            };
            cells.push(place as u8);
        }
        (!cells.is_empty()).then_some(Row {
            marks,
            width: cells.len(),
            cells,
            label: None,
        })
    }

    fn is_known(&self) -> bool {
        self.marks.iter().all(|mark| known_symbol(mark).is_some())
    }

    /// A row with a stray mark stays in its grid, so that the error can name the mark.
    fn fits(&self, width: usize) -> bool {
        let is_known = |&&cell: &&u8| known_symbol(self.marks[usize::from(cell)]).is_some();
        let is_mostly_known = || 4 * self.cells.iter().filter(is_known).count() >= 3 * width;
        self.width == width && (self.marks.len() <= 2 || is_mostly_known())
    }

    /// A whole board, a row between two posts, a row with each cell printed twice, or a row of a
    /// grid of the wrong size.
    fn reshaped(mut self, line: &str, expected: Size) -> Option<Row<'a>> {
        let width = expected.width;
        let cells = &self.cells;
        let is_post = |cell: u8| matches!(self.marks[usize::from(cell)], "#" | "*");
        let has_posts = || cells[0] == cells[cells.len() - 1] && is_post(cells[0]);
        let is_doubled = || cells.chunks(2).all(|two| two[0] == two[1]);
        if row::is_ruler(line) && self.width != expected.height && !has_posts() && !self.is_dots() {
            return None;
        } else if self.width == expected.cells() && self.marks.len() <= 2 {
            self.width = width;
        } else if self.width == width + 2 && has_posts() {
            self.cells = cells[1..=width].to_vec();
            self.width = width;
        } else if self.width == 2 * width && self.marks.len() <= 2 && is_doubled() {
            self.cells = cells.iter().copied().step_by(2).collect();
            self.width = width;
        } else if !self.is_known() || (self.width != expected.height && is_other_text(line)) {
            return None;
        }
        Some(self)
    }

    /// Dots are seldom a ruler, and often dead cells.
    fn is_dots(&self) -> bool {
        self.marks[..] == ["."]
    }
}

fn can_be_mark(token: &str) -> bool {
    let is_short = token.chars().nth(3).is_none();
    (is_short && !token.contains(char::is_control)) || known_symbol(token).is_some()
}

/// Whether the line only looks like a row, as `10` or `...` does.
fn is_other_text(line: &str) -> bool {
    let are_short = |numbers: Vec<&str>| numbers.len() < 4 && numbers.iter().all(|it| it.len() < 8);
    row::is_ruler(line) || row::numbers(line).is_some_and(are_short)
}

/// What stands around a nested list, such as `grid =` or `array(`, is no part of a row.
fn without_code(line: &str) -> &str {
    if memchr::memchr2(b']', b'}', line.as_bytes()).is_none() {
        return line;
    }
    let start = line.find("[[").or(line.find("{{")).unwrap_or(0);
    let list = &line[start..];
    &list[..list.find("]]").or(list.find("}}")).unwrap_or(list.len())]
}

/// Reads a row that follows a prefix such as `Row 3:`.
fn after_prefix(line: &str, width: usize) -> Option<Row<'_>> {
    let (number, rest) = labels::split_prefix(line)?;
    let mut row = Row::exactly(rest, width)?;
    row.label = Some(number);
    Some(row)
}

/// Reads a row that follows a bare number or letter. The same label may also end the row.
fn after_label(line: &str, width: usize, last: Option<i64>) -> Option<Row<'_>> {
    let (label, rest) = labels::split(line);
    let number = labels::next_printed(label, last)?;
    let rest = rest.trim_end_matches(is_separator);
    let mut row =
        Row::exactly(rest, width).or_else(|| Row::exactly(rest.strip_suffix(label)?, width))?;
    row.label = Some(number);
    Some(row)
}

/// The lines of a frame, such as `+-----+`, or `---+------` below the column numbers.
pub(super) fn is_frame(line: &str) -> bool {
    let is_part = |character| matches!(character, '+' | '-' | '=');
    line.trim().chars().all(is_part) && line.contains('+')
}

/// The end of `line`, with as many characters as `model`.
pub(super) fn tail_like<'a>(model: &str, line: &'a str) -> Option<&'a str> {
    let skipped = line.chars().count().checked_sub(model.chars().count())?;
    let (start, _) = line.char_indices().nth(skipped)?;
    Some(&line[start..])
}
