//! Bare lists of live cells, as `row,column`. They do not say how large the board is.

use super::course::row;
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

/// Such as `row,column`, or a comment.
fn is_title(line: &Line) -> bool {
    line.bytes.iter().any(u8::is_ascii_alphabetic) || line.trimmed().starts_with(b"#")
}

fn written(bytes: &[u8]) -> impl Iterator<Item = Line<'_>> + Clone {
    filled_lines(bytes).filter(|line| line.words().next().is_some())
}

/// Without the titles and comments.
pub(super) fn data(bytes: &[u8]) -> impl Iterator<Item = Line<'_>> + Clone {
    // Below two numbers, `#..#` is a row of a grid.
    let is_comment = |line: &Line| line.trimmed().starts_with(b"#") && row::width(*line).is_none();
    written(bytes)
        .skip_while(is_title)
        .filter(move |line| !is_comment(line))
}

/// Such as `NaN,4`, which would otherwise pass for a title.
fn is_damaged_pair(line: &Line) -> bool {
    let mut fields = line.bytes.split(|byte| b",;".contains(byte));
    !line.trimmed().starts_with(b"#") && fields.any(|field| integer(field.trim_ascii()).is_some())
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
    let damaged = written(bytes).take_while(is_title).filter(is_damaged_pair);
    for line in damaged.chain(data(bytes)) {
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
