//! Rows that are drawn with one symbol for the live cells, and blanks for the dead cells.

#[cfg(feature = "cli")]
use std::borrow::Cow;

#[cfg(feature = "cli")]
use super::labels::without_label;
#[cfg(feature = "cli")]
use super::spelling::AS_EMOJI;
use crate::life::{Grid, Size, State};

/// The text that replaces a blank when a file's dead cells are filled in.
pub(crate) const DEAD: &str = ".";

/// Returns `true` if `row` has no characters but `symbol` and blanks.
pub(crate) fn is_drawn_with(symbol: char, row: &str) -> bool {
    row.chars().all(|it| it == ' ' || it == symbol)
}

/// Returns the length of the rows in characters, if they all have the same length.
pub(crate) fn padded_length(rows: &[impl AsRef<str>]) -> Option<usize> {
    let mut lengths = rows.iter().map(|row| row.as_ref().chars().count());
    let first = lengths.next()?;
    lengths.all(|length| length == first).then_some(first)
}

/// Returns a board of `size` with `rows` at its top. In each row, the first cell follows `margin`
/// blanks, and the cells are `pitch` characters apart. Returns `None` if a symbol stands anywhere else.
pub(crate) fn board(
    rows: impl Iterator<Item = impl AsRef<str>>,
    size: Size,
    pitch: usize,
    margin: usize,
) -> Option<Grid> {
    let mut drawn = Vec::new();
    for row in rows {
        let row = row.as_ref();
        let (indent, rest) = row.split_at_checked(margin.min(row.len()))?;
        let mut cells = indent.trim().is_empty().then(|| vec![false; size.width])?;
        for (place, _) in rest.chars().enumerate().filter(|&(_, it)| it != ' ') {
            let column = place.is_multiple_of(pitch).then_some(place / pitch)?;
            *cells.get_mut(column)? = true;
        }
        drawn.push(cells);
    }
    Some(Grid::from_fn(size, |at| {
        State::from_alive(drawn.get(at.row).is_some_and(|cells| cells[at.column]))
    }))
}

/// Returns `line` without the two bars that may frame the row.
pub(crate) fn unframed(line: &str) -> &str {
    let inside = line.trim().strip_prefix('|');
    inside.and_then(|it| it.strip_suffix('|')).unwrap_or(line)
}

/// Returns a printed row of `width` cells without its label, its frame and the box around each cell.
#[cfg(feature = "cli")]
pub(crate) fn drawn_part(line: &str, width: usize) -> Cow<'_, str> {
    let line = without_label(line);
    let posts = line.strip_prefix('#').and_then(|it| it.strip_suffix('#'));
    let inside = posts.filter(|it| it.chars().count() == width && !it.contains('#'));
    let inside = inside.unwrap_or_else(|| unframed(line));
    if inside.len() < 2 {
        return inside.into();
    }
    let boxes = inside.trim_end().strip_suffix(']').unwrap_or(inside);
    let boxes = boxes.split(['|', ']']);
    if width > 1 && inside.len() >= width && boxes.clone().count() == width {
        let marks = boxes.map(|cell| cell.trim_matches([' ', '[']));
        return marks
            .map(|mark| if mark.is_empty() { " " } else { mark })
            .collect();
    }
    match inside.contains(AS_EMOJI) {
        true => inside.replace(AS_EMOJI, "").into(),
        false => inside.into(),
    }
}
