//! Grids drawn with blanks for dead cells. Blanks also indent and separate, so something must give
//! the size: rows that are all padded to one length, a header, or the user.

use super::row::{self, LIVE, is_numeric, marks};
use crate::format::text::{Line, integer, raw_lines};
use crate::format::{FormatError, Remedy};
use crate::life::Size;

/// The text with a dot for each dead cell. `None` if it is not drawn with blanks.
pub(super) fn fill_in(bytes: &[u8], size: Option<Size>) -> Result<Option<Vec<u8>>, FormatError> {
    let Some(picture) = Picture::find(bytes).filter(|picture| !picture.is_solid(size)) else {
        return Ok(None);
    };
    let mut sizes = picture
        .stated_sizes()
        .into_iter()
        .chain(picture.padded_size())
        .chain(size);
    let Some(rows) = sizes.find_map(|size| picture.rows_for(size)) else {
        return picture.refuse();
    };
    let mut text = Vec::new();
    let above = picture.above.iter().map(|line| line.bytes);
    let below = picture.below.iter().map(|line| line.bytes);
    for line in above.chain(rows.iter().map(Vec::as_slice)).chain(below) {
        text.extend(line);
        text.push(b'\n');
    }
    Ok(Some(text))
}

/// The line without the bars that may frame it.
pub(in crate::format) fn unframed(line: &[u8]) -> &[u8] {
    match line.trim_ascii() {
        [b'|', inside @ .., b'|'] => inside,
        _ => line,
    }
}

/// Whether the line is nothing but blanks and `symbol`.
pub(in crate::format) fn is_drawn_with(symbol: u8, line: &[u8]) -> bool {
    line.iter().all(|&byte| byte == b' ' || byte == symbol)
}

/// The live symbol that a line of nothing but it and blanks is drawn with.
pub(in crate::format) fn symbol_of(line: &[u8]) -> Option<u8> {
    let symbol = *line.trim_ascii().first()?;
    let upper = symbol.to_ascii_uppercase();
    // Ones among blanks could not be told from a size or a count.
    let can_be_live = upper == b'O' || (LIVE.contains(&upper) && upper != b'1');
    (can_be_live && is_drawn_with(symbol, line)).then_some(symbol)
}

/// `width` cells, `pitch` characters apart from `offset`. `None` if a live one falls elsewhere.
pub(in crate::format) fn sample(
    line: &[u8],
    width: usize,
    offset: usize,
    pitch: usize,
) -> Option<Vec<u8>> {
    let mut cells = vec![b'.'; width];
    for (place, _) in line.iter().enumerate().filter(|&(_, &byte)| byte != b' ') {
        let place = place
            .checked_sub(offset)
            .filter(|place| place % pitch == 0)?;
        *cells.get_mut(place / pitch)? = b'X';
    }
    Some(cells)
}

/// A file whose only rows are one symbol among blanks.
struct Picture<'a> {
    symbol: u8,
    above: Vec<Line<'a>>,
    /// With the empty lines around them.
    rows: Vec<Line<'a>>,
    below: Vec<Line<'a>>,
}

impl<'a> Picture<'a> {
    fn find(bytes: &'a [u8]) -> Option<Picture<'a>> {
        const MOST_LINES: usize = 1 << 16;
        let is_row = |line: &Line| row::width(*line).is_some() && !is_numeric(*line);
        let rows = raw_lines(bytes).filter(is_row);
        let first = rows.clone().next()?;
        let symbol = symbol_of(unframed(first.bytes))?;
        let is_drawn = |line: &Line| is_drawn_with(symbol, unframed(line.bytes));
        if !rows.clone().all(|line| is_drawn(&line)) || raw_lines(bytes).nth(MOST_LINES).is_some() {
            return None;
        }
        let mut above: Vec<Line> = raw_lines(bytes).collect();
        let start = above[..first.number]
            .iter()
            .rposition(|line| !is_drawn(line));
        let mut rows = above.split_off(start.map_or(0, |before| before + 1));
        let below = rows.split_off(rows.iter().take_while(|line| is_drawn(line)).count());
        for row in &mut rows {
            row.bytes = unframed(row.bytes);
        }
        Some(Picture {
            symbol,
            above,
            rows,
            below,
        })
    }

    fn filled(&self) -> impl Iterator<Item = &Line<'a>> + Clone {
        self.rows
            .iter()
            .filter(|row| row.bytes.contains(&self.symbol))
    }

    /// Whether it is a block of one state, whose blanks only separate or trail.
    fn is_solid(&self, size: Option<Size>) -> bool {
        let first = *self.filled().next().expect("it has a symbol");
        let places: Vec<usize> = marks(first).map(|(offset, _)| offset).collect();
        let gap = |pair: &[usize]| pair[1] - pair[0];
        let is_even = places.windows(2).all(|pair| gap(pair) == gap(&places));
        let is_same = |row: &Line| row.bytes.trim_ascii_end() == first.bytes.trim_ascii_end();
        let is_blank_row =
            |row: &Line| row.bytes.len() >= first.bytes.len() && row.bytes.trim_ascii().is_empty();
        let extent = Size::new(places.len(), self.filled().count());
        let stated = self.stated_sizes();
        let touch = first.bytes.trim_ascii().len() == places.len();
        let is_between_blanks = touch && places[0] > 0 && first.bytes.ends_with(b" ");
        // A block of `O` is a dead board, even if it is indented or has blanks below it.
        let is_o = self.symbol.eq_ignore_ascii_case(&b'O') && !is_between_blanks;
        let is_flush = places[0] == 0 || is_o || size == Some(extent);
        let last = self.filled().last().unwrap_or(&first).number;
        let mut rows = self.rows.iter().filter(|row| !is_o || row.number < last);
        is_even
            && self.filled().all(is_same)
            && (stated.contains(&extent)
                || (stated.is_empty() && is_flush && !rows.any(is_blank_row)))
    }

    /// Those that the numbers above it could mean.
    fn stated_sizes(&self) -> Vec<Size> {
        let numeric = self.above.iter().filter(|&&line| is_numeric(line));
        let words = numeric.flat_map(|line| line.words());
        let numbers: Vec<usize> = words
            .filter_map(|(_, word)| usize::try_from(integer(word)?).ok())
            .collect();
        match numbers[..] {
            [a, b] => vec![Size::new(b, a), Size::new(a, b), Size::new(a, a)],
            [a, b, _] => vec![Size::new(b, a), Size::new(a, b)],
            _ => Vec::new(),
        }
    }

    /// If every row, a dead one too, is written out to the same length.
    fn padded_size(&self) -> Option<Size> {
        let rows = self.without_empty_ends();
        let width = rows.first()?.bytes.len();
        let is_padded = rows.iter().all(|row| row.bytes.len() == width);
        // Equal rows that only begin with blanks may have lost others at their ends.
        let ends_in_blanks = rows.iter().any(|row| row.bytes.ends_with(b" "));
        let differ = rows.iter().any(|row| row.bytes != rows[0].bytes);
        (is_padded && (ends_in_blanks || differ)).then_some(Size::new(width, rows.len()))
    }

    fn without_empty_ends(&self) -> &[Line<'a>] {
        let is_written = |row: &Line| !row.bytes.is_empty();
        let start = self.rows.iter().position(is_written).unwrap_or(0);
        let end = self
            .rows
            .iter()
            .rposition(is_written)
            .map_or(0, |last| last + 1);
        &self.rows[start..end]
    }

    /// `None` if the picture is not of that size.
    fn rows_for(&self, size: Size) -> Option<Vec<Vec<u8>>> {
        let rows = match self.without_empty_ends() {
            rows if rows.len() == size.height => rows,
            _ => {
                let (rows, rest) = self.rows.split_at_checked(size.height)?;
                rest.iter()
                    .all(|row| row.bytes.is_empty())
                    .then_some(rows)?
            }
        };
        let longest = rows.iter().map(|row| row.bytes.len()).max()?;
        let is_too_narrow = self.padded_size().is_some() && longest < size.width;
        if is_too_narrow || size.cells() > Size::MOST_CELLS {
            return None;
        }
        // Cells may have a blank between them.
        let pitch = if longest > size.width { 2 } else { 1 };
        rows.iter()
            .map(|row| sample(row.bytes, size.width, 0, pitch))
            .collect()
    }

    fn refuse(&self) -> Result<Option<Vec<u8>>, FormatError> {
        let Some(row) = self
            .filled()
            .find(|row| row.bytes.trim_ascii_end().contains(&b' '))
        else {
            // With no blank before any cell, it is only a grid with rows of the wrong length.
            return Ok(None);
        };
        let problem =
            "blanks seem to stand for dead cells, but the rows do not show the board's size";
        let advice =
            "keep a line for every row, and pad them to one length or write dead cells as '.'";
        Err(row
            .error(0, format!("{problem}; {advice}"))
            .with(Remedy::OrSize))
    }
}
