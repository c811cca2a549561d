//! Grids drawn with blanks for dead cells. Blanks also indent rows and separate cells, so the size must
//! be known: from a header, from rows that are all padded to one length, or from the user.

use super::{boxes, surroundings};
use crate::format::syntax::blanks::{self, DEAD, unframed};
use crate::format::syntax::row;
use crate::format::syntax::spelling::{self, Spelling};
use crate::format::text::{TextError, after, before, between, line_end, split_lines};
use crate::format::{FormatError, Remedy};
use crate::life::{Size, State};

/// Returns `text` with `DEAD` written for each dead cell, or `None` if the grid is not drawn with
/// blanks.
pub(crate) fn fill_in(text: &str, asked: Option<Size>) -> Result<Option<String>, FormatError> {
    if boxes::has_empty_boxes(text) {
        let filled = boxes::fill_in(text).map_err(|error| error.located_in(text))?;
        return Ok(Some(filled));
    }
    let Some(picture) = Picture::find(text) else {
        return Ok(None);
    };
    let stated = surroundings::stated_sizes(before(picture.rows[0], text));
    let is_solid = picture.solid_size().is_some_and(|size| {
        stated.contains(&size) || (stated.is_empty() && !picture.has_dead_margin())
    });
    if is_solid {
        return Ok(None);
    }
    let padded = picture
        .padded_size()
        .filter(|_| asked.is_none() || picture.ends_in_blanks());
    let whole = stated.into_iter().chain(padded);
    let mut whole = whole.filter(|size| size.height <= picture.rows.len());
    let filled = whole.find_map(|size| picture.filled(size));
    match filled.or_else(|| picture.filled(asked?)) {
        Some(filled) => picture.check_lines_around().map(|()| Some(filled)),
        None => picture.refuse(),
    }
}

/// A file in which every row has only blanks and one symbol.
struct Picture<'a> {
    text: &'a str,
    symbol: char,
    /// The rows without their frames. The empty lines above and below the rows are included.
    rows: Vec<&'a str>,
}

impl<'a> Picture<'a> {
    fn find(text: &'a str) -> Option<Picture<'a>> {
        const MOST_LINES: usize = 1 << 16;
        let is_cell = |token: &str| spelling::symbol(token).is_some();
        let has_cells = |line: &&str| {
            !row::is_blank(line) && row::characters(line).all(is_cell) && !line.contains('1')
        };
        let mut with_cells = split_lines(text).filter(has_cells);
        let first = with_cells.find(|line| row::numbers(line).is_none())?;
        let written = row::characters(first).next()?;
        let could_be_live = Spelling::of(&[spelling::symbol(written)?]).could_be_all_live();
        let symbol = written.chars().next().filter(|_| could_be_live)?;
        let is_drawn = |line: &&str| blanks::is_drawn_with(symbol, unframed(line));
        let is_part = |line| is_drawn(&line) || row::numbers(line).is_some();
        if !is_drawn(&first) || !with_cells.all(is_part) {
            return None;
        }
        let title = split_lines(before(first, text)).filter(|it| !is_drawn(it));
        let mut lines = split_lines(text);
        if let Some(title) = title.last() {
            lines = split_lines(after(title, text));
            // Skip the empty rest of the title's line.
            lines.next();
        }
        let rows = lines.take_while(is_drawn).take(MOST_LINES).map(unframed);
        let rows: Vec<&str> = rows.collect();
        (rows.len() < MOST_LINES).then_some(Picture { text, symbol, rows })
    }

    fn without_empty_ends(&self) -> &[&'a str] {
        let is_written = |row: &&str| !row.is_empty();
        let start = self.rows.iter().position(is_written).unwrap_or(0);
        let end = self.rows.iter().rposition(is_written).unwrap_or(0);
        &self.rows[start..=end]
    }

    fn with_life(&self) -> impl Iterator<Item = &'a str> + Clone {
        let rows = self.rows.iter().copied();
        rows.filter(|row| row.contains(self.symbol))
    }

    /// Returns the size, if the rows could be an ordinary grid whose cells all have the same state.
    /// Such rows are equal, and their cells are evenly spaced.
    fn solid_size(&self) -> Option<Size> {
        let first = self.with_life().next()?.trim_end();
        let gaps: Vec<&str> = first.split(self.symbol).collect();
        let inner = &gaps[1..gaps.len() - 1];
        let is_even = gaps[0].is_empty() && inner.iter().all(|gap| *gap == inner[0]);
        let is_alike = |row: &&str| match row.trim_end() {
            "" => row.len() < first.chars().count(),
            cells => cells == first,
        };
        let size = Size::new(gaps.len() - 1, self.with_life().count());
        (is_even && self.rows.iter().all(is_alike)).then_some(size)
    }

    /// Returns `true` if every row with life ends in more blanks than a separator explains. Rows of `O`
    /// never count, since they are a dead board.
    fn has_dead_margin(&self) -> bool {
        let ends_in_blanks = |row: &str| match row.trim_end().contains(' ') {
            true => row.ends_with("  "),
            false => row.ends_with(' '),
        };
        !self.symbol.eq_ignore_ascii_case(&'O') && self.with_life().all(ends_in_blanks)
    }

    fn ends_in_blanks(&self) -> bool {
        self.rows.iter().any(|row| row.ends_with(' '))
    }

    /// Returns the size, if all rows have the same length, including the rows with no live cell.
    fn padded_size(&self) -> Option<Size> {
        let rows = self.without_empty_ends();
        let width = blanks::padded_length(rows)?;
        // If the rows are equal and do not end in blanks, an editor may have stripped their ends.
        let differ = rows.iter().any(|row| *row != rows[0]);
        (self.ends_in_blanks() || differ).then_some(Size::new(width, rows.len()))
    }

    /// Returns the text with this picture at the top left of a grid of `size`, or `None` if the picture
    /// does not fit. Missing cells are dead, because editors strip trailing blanks and empty lines.
    fn filled(&self, size: Size) -> Option<String> {
        let rows = match self.without_empty_ends() {
            rows if rows.len() == size.height => rows,
            _ => &self.rows[..size.height.min(self.rows.len())],
        };
        let last = rows.last()?;
        let is_cut =
            self.with_life().count() > rows.iter().filter(|row| !row::is_blank(row)).count();
        let has_blanks = self.rows.iter().any(|row| row.contains(' '));
        let is_dead_board = !has_blanks && self.symbol.eq_ignore_ascii_case(&'O');
        let longest = rows.iter().map(|row| row.chars().count()).max()?;
        let is_too_narrow =
            self.ends_in_blanks() && self.padded_size().is_some() && longest < size.width;
        if is_cut || is_dead_board || is_too_narrow || size.cells() > Size::MOST_CELLS {
            return None;
        }
        // If a row is longer than the board is wide, a blank must stand between its cells.
        let separator = if longest > size.width { " " } else { "" };
        let between_rows = match rows {
            [first, second, ..] => between(first, second, self.text),
            _ => line_end(self.text),
        };
        let live = self.symbol.to_string();
        let board = blanks::board(rows.iter(), size, 1 + separator.len(), 0)?;
        let cell = |state: &State| if state.is_alive() { &live } else { DEAD };
        let line = |row: &[State]| row.iter().map(cell).collect::<Vec<_>>().join(separator);
        let lines: Vec<String> = board.rows().map(line).collect();
        let above = before(rows[0], self.text);
        Some([above, &lines.join(between_rows), after(last, self.text)].concat())
    }

    /// Refuses a row with a typo just above or below the picture. Without this check, that row would be
    /// taken for a title or a count.
    fn check_lines_around(&self) -> Result<(), FormatError> {
        let above = split_lines(before(self.rows[0], self.text)).last();
        let below = split_lines(after(self.rows[self.rows.len() - 1], self.text)).nth(1);
        for line in [above, below].into_iter().flatten() {
            let mut words = line
                .split([' ', '|', self.symbol])
                .filter(|it| !it.is_empty());
            if let (Some(word), None) = (words.next(), words.next())
                && word != line
            {
                let expected = format!("'{}' or a blank", self.symbol);
                return Err(TextError::found(word, &expected).located_in(self.text));
            }
        }
        Ok(())
    }

    fn refuse(&self) -> Result<Option<String>, FormatError> {
        let Some(row) = self.with_life().find(|row| row.trim_end().contains(' ')) else {
            // No blank stands before a cell, so this is an ordinary grid whose rows have the wrong
            // length.
            return Ok(None);
        };
        let problem = "blanks seem to stand for dead cells, but the rows do not show the board's \
            size; pad every row to one length, or write dead cells as '.'";
        let error = TextError::new(row, problem).located_in(self.text);
        Err(error.with(Remedy::OrSize))
    }
}
