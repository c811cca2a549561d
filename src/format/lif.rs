//! Life 1.05 (blocks of `.` and `*`) and Life 1.06 (a pair of numbers for each live cell).

use super::drawing::{Drawing, Frame};
use super::text::{Line, filled_lines, integer};
use super::{FormatError, rle};
use crate::life::{Rule, Size, State};

/// Takes the `x` and `y` of a live cell.
type Visit<'v> = &'v mut dyn FnMut(i128, i128) -> Result<(), FormatError>;

/// Life 1.05 without its first line.
pub(super) fn has_blocks(bytes: &[u8]) -> bool {
    let is_block = |line: Line| line.trimmed().starts_with(b"#P") && pair(line, 1).is_ok();
    filled_lines(bytes)
        .take_while(|line| line.trimmed().starts_with(b"#"))
        .any(is_block)
}

pub(super) fn parse_105(bytes: &[u8]) -> Result<Drawing<'_>, FormatError> {
    draw(bytes, |bytes, visit| {
        let (mut left, mut y) = (0, 0);
        for line in filled_lines(bytes) {
            match line.trimmed() {
                b"#P" => (left, y) = (0, 0),
                [b'#', b'P', ..] => (left, y) = pair(line, 1)?,
                [b'#', ..] => {}
                row => {
                    for (column, byte) in row.iter().enumerate() {
                        match byte {
                            b'*' | b'O' | b'o' => visit(left + column as i128, y)?,
                            b'.' => {}
                            _ => {
                                return Err(line.unexpected(
                                    line.indent() + column,
                                    "'.' or '*' in Life 1.05",
                                ));
                            }
                        }
                    }
                    y += 1;
                }
            }
        }
        Ok(())
    })
}

pub(super) fn parse_106(bytes: &[u8]) -> Result<Drawing<'_>, FormatError> {
    draw(bytes, |bytes, visit| {
        let mut pairs = filled_lines(bytes).filter(|line| !line.trimmed().starts_with(b"#"));
        pairs.try_for_each(|line| pair(line, 0).and_then(|(x, y)| visit(x, y)))
    })
}

/// The two numbers that follow `skipped` words.
fn pair(line: Line, skipped: usize) -> Result<(i128, i128), FormatError> {
    let mut words = line.words().skip(skipped);
    let mut number = || {
        let (offset, word) = words.next().unwrap_or((line.bytes.len(), b""));
        let in_range = |number: &i64| number.abs() < i64::MAX;
        integer(word)
            .filter(in_range)
            .map(i128::from)
            .ok_or_else(|| line.unexpected(offset, "two numbers, x and y"))
    };
    let pair = (number()?, number()?);
    words.next().map_or(Ok(pair), |(offset, _)| {
        Err(line.unexpected(offset, "the end of the line after x and y"))
    })
}

/// Walks the live cells once to measure them, and again to paint them.
fn draw(
    bytes: &[u8],
    walk: fn(&[u8], Visit) -> Result<(), FormatError>,
) -> Result<Drawing<'_>, FormatError> {
    let mut bounds = None;
    walk(bytes, &mut |x, y| {
        let (left, top, right, bottom) = bounds.unwrap_or((x, y, x, y));
        bounds = Some((left.min(x), top.min(y), right.max(x), bottom.max(y)));
        Ok(())
    })?;
    let (left, top, right, bottom) = bounds.unwrap_or_default();
    let span = |from: i128, to: i128| usize::try_from(to - from).unwrap_or(usize::MAX);
    let extent = Size::new(span(left, right + 1), span(top, bottom + 1));
    let mut drawing = Drawing::new(extent, Frame::Pattern, move |canvas| {
        walk(bytes, &mut |x, y| {
            canvas.put(span(top, y), span(left, x), State::Live)
        })
    });
    for line in filled_lines(bytes) {
        match line.trimmed() {
            b"#N" => drawing.rule = Some(Ok(Rule::CONWAY)),
            [b'#', b'R' | b'r', rule @ ..] => rle::read_rule(line, rule, &mut drawing)?,
            [b'#', b'D' | b'C' | b'N', text @ ..] => drawing.add_comment(text),
            _ => {}
        }
    }
    Ok(drawing)
}
