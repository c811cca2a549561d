//! Searching a program's output for a board that is drawn with blanks for dead cells.

use std::borrow::Cow;

use super::heading_recurs;
use super::reading::{Candidate, Reading, Spacing};
use super::row::{is_frame, tail_like};
use crate::format::syntax::blanks;
use crate::life::{Grid, Size};

/// Returns every reading of the last board that is drawn with blanks in `part`. `part` is the end of
/// `text`.
pub(super) fn find(part: &str, text: &str, expected: Size) -> Vec<Candidate> {
    let lines = part.lines().rev();
    let lines = lines.filter(|line| !is_border(line, expected.width));
    let mut lines = lines.peekable();
    let mut empty_below = 0;
    while let Some(last) = lines.next() {
        let mut picture = Picture {
            expected,
            symbol: None,
            rows: Vec::new(),
        };
        let is_row =
            picture.add(last) && (picture.symbol.is_some() || last.len() >= expected.width);
        if !is_row {
            empty_below = if last.is_empty() { empty_below + 1 } else { 0 };
            continue;
        }
        let mut first = last;
        while let Some(line) = lines.next_if(|line| picture.add(line)) {
            first = line;
        }
        let mut candidates = picture.readings(empty_below);
        for row in lines
            .peek()
            .into_iter()
            .flat_map(|it| after_prompt(it, first))
        {
            let mut longer = picture.clone();
            if longer.rows.len() < expected.height && longer.add(row) {
                candidates.extend(longer.readings(empty_below));
            }
        }
        if !candidates.is_empty() {
            return match heading_recurs(first, last, text) {
                true => vec![Candidate::new(Reading::Usual, Grid::dead(expected))],
                false => candidates,
            };
        }
        empty_below = 0;
    }
    Vec::new()
}

/// Returns each end of `line` that could be a first row printed after a prompt. `next` is the row
/// below.
fn after_prompt<'a>(line: &'a str, next: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let rest = line.rfind(['?', ':', '>']).map(|end| &line[end + 1..]);
    let spaced = rest.and_then(|rest| rest.strip_prefix(' '));
    [tail_like(next, line), spaced, rest].into_iter().flatten()
}

fn is_border(line: &str, width: usize) -> bool {
    let is_all = |marks: &[u8]| !line.is_empty() && line.bytes().all(|it| marks.contains(&it));
    let is_top_of_posts = line.len() == width + 2 && is_all(b"#");
    is_top_of_posts || is_all(b"|-=_~") || (line.len() > width && is_frame(line))
}

#[derive(Clone)]
struct Picture<'a> {
    expected: Size,
    /// The character for a live cell. This is `None` until a live cell has been seen.
    symbol: Option<char>,
    /// The rows from the bottom up, but no more rows than the board has.
    rows: Vec<Cow<'a, str>>,
}

impl<'a> Picture<'a> {
    /// Adds `line` above the other rows. Returns `false`, and adds nothing, if the line is not drawn
    /// like them.
    fn add(&mut self, line: &'a str) -> bool {
        let row = blanks::drawn_part(line, self.expected.width);
        let symbol = self.symbol.or(row.chars().find(|&it| it != ' '));
        let can_be_live = |it: char| !it.is_control() && !it.is_ascii_digit();
        if symbol.is_some_and(|it| !can_be_live(it) || !blanks::is_drawn_with(it, &row)) {
            return false;
        }
        self.symbol = symbol;
        if self.rows.len() < self.expected.height {
            self.rows.push(row);
        }
        true
    }

    /// Returns every way to read the rows as a board. `empty_below` counts the empty lines below the
    /// rows. Some of those lines may be dead rows whose blanks were trimmed.
    fn readings(&self, empty_below: usize) -> Vec<Candidate> {
        let height = self.expected.height;
        let length = blanks::padded_length(&self.rows).filter(|_| self.rows.len() == height);
        // Equal rows with no blank are an ordinary grid.
        if length.is_some() && !self.rows.iter().any(|row| row.contains(' ')) {
            return Vec::new();
        }
        let padded = length.filter(|&length| length >= self.expected.width);
        let most_trimmed = padded.map_or(empty_below.min(height - 1), |_| 0);
        let mut candidates = Vec::new();
        for trimmed in (height - self.rows.len()..=most_trimmed).rev() {
            for (pitch, margin) in spacings(self.expected.width, padded) {
                let spacing = Spacing {
                    pitch,
                    margin,
                    lines_below: empty_below - trimmed,
                };
                let rows = self.rows[..height - trimmed].iter().rev();
                let rows = rows.map(|row| undoubled(row, pitch));
                let grid = blanks::board(rows, self.expected, pitch, margin);
                candidates.extend(grid.map(|grid| Candidate::new(Reading::Blanks(spacing), grid)));
            }
        }
        candidates
    }
}

/// Returns each possible pitch and margin, as in `Spacing`. Cells may be one, two or three characters
/// apart.
fn spacings(width: usize, padded_length: Option<usize>) -> impl Iterator<Item = (usize, usize)> {
    let all = (1..=3).flat_map(|pitch| (0..=pitch).map(move |margin| (pitch, margin)));
    all.filter(move |&(pitch, margin)| {
        let span = margin + (width - 1) * pitch + 1;
        match padded_length {
            // A padded row may have up to `pitch` blanks after its last cell.
            Some(length) => (span..=span + pitch).contains(&length),
            // Without padding, a wide margin looks like dead cells, so a shifted board would pass as
            // right.
            None => margin < pitch,
        }
    })
}

/// Replaces the second copy of each cell with a blank, if `row` prints every cell twice to look square.
fn undoubled(row: &str, pitch: usize) -> String {
    let row: Vec<char> = row.chars().collect();
    let is_doubled = pitch == 2 && row.chunks(2).all(|two| two.len() == 2 && two[0] == two[1]);
    match is_doubled {
        true => row.chunks(2).flat_map(|two| [two[0], ' ']).collect(),
        false => row.into_iter().collect(),
    }
}
