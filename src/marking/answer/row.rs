//! Reading one printed line as cells, without its frame, its label or its MPI rank.

use arrayvec::ArrayVec;

use super::marks::known_symbol;
use crate::format::syntax::labels;
use crate::format::syntax::row::{self, Tokens};
use crate::format::text::is_separator;
use crate::life::Size;

pub(super) struct Row<'a> {
    /// The different marks in the row. A line with more than four marks is text.
    pub marks: ArrayVec<&'a str, 4>,
    /// An index into `marks` for each cell. One line can hold the cells of a whole board.
    pub cells: Vec<u8>,
    /// The number of cells in one row of the board.
    pub width: usize,
    /// The number of the row, or of the MPI rank that printed the row.
    pub label: Option<i64>,
}

impl<'a> Row<'a> {
    /// Reads `line` as a row, or returns `None`. `last_label` is the label of the line above.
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

    /// Reads all of `text` as one row of `width` cells, or returns `None`.
    pub fn exactly(text: &'a str, width: usize) -> Option<Row<'a>> {
        Row::split(text, width).filter(|row| row.fits(width))
    }

    /// Splits `text` into words if the words are cells, and otherwise into characters.
    fn split(text: &'a str, width: usize) -> Option<Row<'a>> {
        let words = Row::of(row::words(text));
        // Unknown words count as cells only on a wide board, since a short phrase could look like a
        // row.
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

    /// Returns `true` if this is a row of `width` cells. A row with a stray mark still fits, so that
    /// the error for its grid can name the mark.
    fn fits(&self, width: usize) -> bool {
        let is_known = |&&cell: &&u8| known_symbol(self.marks[usize::from(cell)]).is_some();
        let is_mostly_known = || 4 * self.cells.iter().filter(is_known).count() >= 3 * width;
        self.width == width && (self.marks.len() <= 2 || is_mostly_known())
    }

    /// Reads a line that does not have the expected width. The line may be a whole board, a row between
    /// two posts such as `#`, a row with each cell printed twice, or a row of a grid of the wrong size.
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

    /// Returns `true` for a row of only dots, which is more often dead cells than a ruler.
    fn is_dots(&self) -> bool {
        self.marks[..] == ["."]
    }
}

fn can_be_mark(token: &str) -> bool {
    let is_short = token.chars().nth(3).is_none();
    (is_short && !token.contains(char::is_control)) || known_symbol(token).is_some()
}

/// Returns `true` if `line` only looks like a row, as `10` or `...` does.
fn is_other_text(line: &str) -> bool {
    let are_short = |numbers: Vec<&str>| numbers.len() < 4 && numbers.iter().all(|it| it.len() < 8);
    row::is_ruler(line) || row::numbers(line).is_some_and(are_short)
}

/// Removes the code around a nested list, such as `grid =` or `array(`.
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

/// Returns `true` for a line of a frame, such as `+-----+`, or `---+------` below the column numbers.
pub(super) fn is_frame(line: &str) -> bool {
    let is_part = |character| matches!(character, '+' | '-' | '=');
    line.trim().chars().all(is_part) && line.contains('+')
}

/// Returns the end of `line` that has as many characters as `model`.
pub(super) fn tail_like<'a>(model: &str, line: &'a str) -> Option<&'a str> {
    let skipped = line.chars().count().checked_sub(model.chars().count())?;
    let (start, _) = line.char_indices().nth(skipped)?;
    Some(&line[start..])
}
