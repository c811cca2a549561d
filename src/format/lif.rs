//! Life 1.05 (blocks of `.` and `*`) and Life 1.06 (a pair of numbers for each live cell).

use super::drawing::{Drawing, Frame};
use super::syntax::damage;
use super::text::{TextLine, filled_lines, integer};
use super::{FormatError, rle};
use crate::life::{Rule, Size, State};

#[derive(Clone, Copy, Default)]
struct Point {
    x: i128,
    y: i128,
}

/// A function that is called for each live cell.
type Visit<'v> = &'v mut dyn FnMut(Point) -> Result<(), FormatError>;

/// Returns `true` if the opening comments have a `#P` line. That identifies Life 1.05 even when the
/// `#Life` line is missing.
pub(super) fn has_blocks(bytes: &[u8]) -> bool {
    let is_block = |line: TextLine| line.trimmed().starts_with(b"#P") && point(line, 1).is_ok();
    filled_lines(bytes)
        .take_while(|line| line.trimmed().starts_with(b"#"))
        .any(is_block)
}

pub(super) fn parse_105(bytes: &[u8]) -> Result<Drawing<'_>, FormatError> {
    draw(bytes, |bytes, visit| {
        let mut row_start = Point::default();
        for line in filled_lines(bytes) {
            match line.trimmed() {
                b"#P" => row_start = Point::default(),
                [b'#', b'P', ..] => row_start = point(line, 1)?,
                [b'#', ..] => {}
                _ => {
                    walk_row(line, row_start, visit)?;
                    row_start.y += 1;
                }
            }
        }
        Ok(())
    })
}

fn walk_row(line: TextLine, start: Point, visit: Visit) -> Result<(), FormatError> {
    for (column, byte) in line.trimmed().iter().enumerate() {
        let x = start.x + column as i128;
        match byte {
            b'*' | b'O' | b'o' => visit(Point { x, ..start })?,
            b'.' => {}
            _ => return Err(line.unexpected(line.indent() + column, "'.' or '*' in Life 1.05")),
        }
    }
    Ok(())
}

pub(super) fn parse_106(bytes: &[u8]) -> Result<Drawing<'_>, FormatError> {
    draw(bytes, |bytes, visit| {
        let mut pairs = filled_lines(bytes).filter(|line| !is_comment(line.trimmed()));
        pairs.try_for_each(|line| visit(point(line, 0)?))
    })
}

/// Returns `true` for a comment. A spreadsheet's `#N/A` also begins with `#`, but is damaged data.
fn is_comment(line: &[u8]) -> bool {
    line.starts_with(b"#") && !str::from_utf8(line).is_ok_and(damage::has_missing_number)
}

/// Reads the two numbers that follow the first `skipped` words of `line`.
fn point(line: TextLine, skipped: usize) -> Result<Point, FormatError> {
    let mut words = line.words().skip(skipped);
    let mut number = || {
        let (offset, word) = words.next().unwrap_or((line.bytes.len(), b""));
        let in_range = |number: &i64| number.abs() < i64::MAX;
        integer(word)
            .filter(in_range)
            .map(i128::from)
            .ok_or_else(|| line.unexpected(offset, "two numbers, x and y"))
    };
    let point = Point {
        x: number()?,
        y: number()?,
    };
    words.next().map_or(Ok(point), |(offset, _)| {
        Err(line.unexpected(offset, "the end of the line after x and y"))
    })
}

/// Walks the live cells once to measure them, and again to paint them.
fn draw(
    bytes: &[u8],
    walk: fn(&[u8], Visit) -> Result<(), FormatError>,
) -> Result<Drawing<'_>, FormatError> {
    let mut corners: Option<[Point; 2]> = None;
    walk(bytes, &mut |cell| {
        let [first, last] = corners.get_or_insert([cell, cell]);
        first.x = first.x.min(cell.x);
        first.y = first.y.min(cell.y);
        last.x = last.x.max(cell.x);
        last.y = last.y.max(cell.y);
        Ok(())
    })?;
    let [first, last] = corners.unwrap_or_default();
    let span = |from: i128, to: i128| usize::try_from(to - from).unwrap_or(usize::MAX);
    let extent = Size::new(span(first.x, last.x + 1), span(first.y, last.y + 1));
    let mut drawing = Drawing::new(extent, Frame::Pattern, move |canvas| {
        walk(bytes, &mut |cell| {
            canvas.put(span(first.y, cell.y), span(first.x, cell.x), State::Live)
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
    if let Frame::Bounded(_, corner) = &mut drawing.frame {
        // As in Golly, the file's x and y are places on the bounded grid, whose middle is 0, 0.
        *corner = i64::try_from(first.x).ok().zip(i64::try_from(first.y).ok());
    }
    Ok(drawing)
}
