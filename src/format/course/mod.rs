//! Course grids: rows of characters, in the many spellings that courses use.
//!
//! The rows are the lines of the most common width. Every other line must then be accounted for, as
//! a title, a size or a count, or it is an error: nothing that could be a damaged row is skipped.

pub(super) mod row;
mod spelling;

use std::collections::BTreeMap;

use self::row::{is_blank, is_numeric, marks};
use self::spelling::Spelling;
use super::FormatError;
use super::drawing::{Drawing, Frame};
use super::text::{Line, excerpt, parse_count};
use crate::life::Size;

const A_CELL: &str = "a cell: X, *, #, @ or 1 for live, and O, 0, ., - or _ for dead";

pub(super) fn parse<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone + 'a,
) -> Result<Drawing<'a>, FormatError> {
    let lines = lines.filter(|&line| !is_blank(line));
    let ones_are_cells = ones_are_cells(lines.clone());
    let cells_in = move |line: Line| {
        row::width(line)
            .filter(|_| ones_are_cells || !(line.bytes.contains(&b'1') && is_numeric(line)))
    };
    let Some(width) = most_common(lines.clone().filter_map(cells_in)) else {
        return Err(no_rows(lines));
    };
    let rows = lines
        .clone()
        .filter(move |&line| cells_in(line) == Some(width));
    let first = rows.clone().next().expect("a row set the width");
    let last = rows.clone().last().expect("likewise");
    let size = Size::new(width, rows.clone().count());
    let mut survey = Survey {
        size,
        spelling: Spelling::of(rows.clone()),
        first,
        numbers: Vec::new(),
    };

    let mut count = None;
    for line in lines {
        match line.number {
            number if number < first.number => survey.read_before(line)?,
            number if number > last.number => survey.read_after(line, &mut count)?,
            _ if cells_in(line) == Some(width) => {}
            _ => return Err(survey.bad_row(line)),
        }
    }
    survey.spelling.check(rows.clone())?;
    survey.check_layout(rows.clone())?;

    let meanings = survey.spelling.meanings();
    let mut drawing = Drawing::new(size, Frame::Board, move |canvas| {
        for (row, line) in rows.clone().enumerate() {
            for (column, (_, byte)) in marks(line).enumerate() {
                canvas.put(row, column, meanings[usize::from(byte)])?;
            }
        }
        Ok(())
    });
    drawing.count = match (survey.count_before()?, count) {
        (Some(before), Some((after, line))) if before != after => {
            return Err(line.error(
                0,
                format!("the count is {after} here and {before} above the grid; keep one"),
            ));
        }
        (before, after) => before.or(after.map(|(count, _)| count)),
    };
    Ok(drawing)
}

/// In a grid of letters, a line such as `10` is a number, even if it is as wide as a row.
fn ones_are_cells<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let mut rows = lines.filter(|&line| row::width(line).is_some() && !is_numeric(line));
    !rows
        .clone()
        .any(|line| line.bytes.iter().any(|byte| b"XxOo".contains(byte)))
        || rows.any(|line| line.bytes.contains(&b'1'))
}

/// A tie goes to the larger, since rows get cut short more often than they grow.
fn most_common(widths: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_insert(0_usize) += 1);
    counts
        .into_iter()
        .max_by_key(|&(width, count)| (count, width))
        .map(|(width, _)| width)
}

fn no_rows<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> FormatError {
    let expected = "a board in a known format: rows of X and O, RLE, .cells, Life 1.05 or 1.06, \
    PBM, PGM or coordinates";
    let Some(line) = lines.next() else {
        return FormatError::new(format!("expected {expected}"));
    };
    line.unexpected(first_unknown(line).unwrap_or(0), expected)
}

fn number(line: Line, offset: usize, word: &[u8]) -> Result<u64, FormatError> {
    let text = excerpt(word, 30);
    let problem = || format!("found {text}; expected a generation count from 0 to 2^64 - 1");
    parse_count(&text).ok_or_else(|| line.error(offset, problem()))
}

fn first_unknown(line: Line) -> Option<usize> {
    marks(line)
        .find(|&(_, byte)| !row::is_symbol(byte))
        .map(|(offset, _)| offset)
}

/// What the rows say about the other lines.
struct Survey<'a> {
    size: Size,
    spelling: Spelling,
    first: Line<'a>,
    /// The numbers above the grid, with their lines.
    numbers: Vec<(u64, Line<'a>)>,
}

impl<'a> Survey<'a> {
    fn read_before(&mut self, line: Line<'a>) -> Result<(), FormatError> {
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

    fn read_after(
        &self,
        line: Line<'a>,
        count: &mut Option<(u64, Line<'a>)>,
    ) -> Result<(), FormatError> {
        let mut words = line.words();
        match (words.next(), words.next()) {
            (Some((offset, word)), None) if is_numeric(line) && count.is_none() => {
                self.check_is_no_row(line, word)?;
                *count = Some((number(line, offset, word)?, line));
                Ok(())
            }
            _ if self.is_ruler(line) => Ok(()),
            _ if row::width(line).is_some() || self.is_damaged_row(line) => Err(self.bad_row(line)),
            _ => Err(line.unexpected(
                line.indent(),
                "only a generation count after the grid; remove this line",
            )),
        }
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

    /// Above the grid can stand a count, a size, or a size and then a count.
    fn count_before(&self) -> Result<Option<u64>, FormatError> {
        let width = self.size.width as u64;
        let height = self.size.height as u64;
        match self.numbers[..] {
            [] => Ok(None),
            [(count, _)] => Ok(Some(count)),
            [(a, _), (b, _), ..] if (a, b) == (width, height) || (a, b) == (height, width) => {
                Ok(self.numbers.get(2).map(|&(count, _)| count))
            }
            [(a, line), (b, _), ..] => Err(line.error(
                0,
                format!(
                    "the size {a} by {b} does not match the {} grid below; are rows missing?",
                    self.size
                ),
            )),
        }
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

    fn bad_row(&self, line: Line) -> FormatError {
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
    fn check_layout(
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
                    "blanks cannot stand for dead cells; write them as O or '.'",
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
