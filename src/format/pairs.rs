//! Bare lists of live cells, as `row,column`. They do not say how large the board is.

use super::drawing::{Drawing, Frame};
use super::text::{Line, filled_lines, integer};
use super::{FormatError, Remedy};
use crate::life::{Position, Size, State};

/// The pairs on a line: one, or any number in brackets. `None` if it has anything else.
pub(super) fn on_line(line: &[u8]) -> Option<Vec<Position>> {
    let words = line.split(|byte| b" \t,;\"()[]{}|".contains(byte));
    let number = |word: &[u8]| match word {
        // `01` is two cells.
        [b'0', _, ..] | [b'+' | b'-', ..] => None,
        _ => usize::try_from(integer(word)?).ok(),
    };
    let numbers: Vec<usize> = words
        .filter(|word| !word.is_empty())
        .map(number)
        .collect::<Option<_>>()?;
    let (pairs, odd_one) = numbers.as_chunks::<2>();
    let brackets = line.iter().filter(|byte| b"([{".contains(byte)).count();
    let is_list =
        odd_one.is_empty() && (pairs.len() == 1 || (pairs.len() > 1 && brackets >= pairs.len()));
    is_list.then(|| {
        pairs
            .iter()
            .map(|&[row, column]| Position { row, column })
            .collect()
    })
}

/// Without a title, such as `row,column`, and comments.
fn data(bytes: &[u8]) -> impl Iterator<Item = Line<'_>> + Clone {
    let is_title = |line: &Line| line.bytes.iter().any(u8::is_ascii_alphabetic);
    let is_comment = |line: &Line| line.trimmed().starts_with(b"#");
    let is_empty = |line: &Line| line.words().next().is_none();
    let lines = filled_lines(bytes).filter(move |line| !is_comment(line) && !is_empty(line));
    lines.skip_while(is_title)
}

/// Single digits of 0 and 1 are a grid, even in two columns.
pub(super) fn is_list(bytes: &[u8]) -> bool {
    let mut pairs = data(bytes).filter_map(|line| on_line(line.bytes)).flatten();
    data(bytes).all(|line| on_line(line.bytes).is_some())
        && pairs.any(|at| at.row > 1 || at.column > 1)
}

pub(super) fn parse(bytes: &[u8], size: Option<Size>) -> Result<Drawing<'_>, FormatError> {
    let Some(size) = size else {
        let problem =
            "this is a list of row,column pairs, which does not say how large the board is";
        return Err(FormatError::new(problem).with(Remedy::Size));
    };
    for line in data(bytes) {
        let Some(pairs) = on_line(line.bytes) else {
            return Err(line.error(line.indent(), "expected a row and a column, counted from 0"));
        };
        if let Some(at) = pairs.into_iter().find(|&at| !size.contains(at)) {
            let problem = format!("cell {at} is off the {size} board, counting row,column from 0");
            return Err(line.error(line.indent(), problem).with(Remedy::LargerSize));
        }
    }
    Ok(Drawing::new(size, Frame::Board, move |canvas| {
        let mut pairs = data(bytes).filter_map(|line| on_line(line.bytes)).flatten();
        pairs.try_for_each(|at| canvas.put(at.row, at.column, State::Live))
    }))
}
