//! One line of a course grid: is it a row, a number, a ruler or a title?

use crate::format::text::{Line, integer, parse_count};

pub(in crate::format) const LIVE: &[u8] = b"X*#@1";
pub(super) const DEAD: &[u8] = b"O0.-_";

/// Quotes, bars and brackets come from spreadsheets and from printed lists.
pub(in crate::format) fn is_separator(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b'\t' | b',' | b';' | b'"' | b'\'' | b'|' | b'[' | b']'
    )
}

pub(in crate::format) fn is_symbol(byte: u8) -> bool {
    matches!(
        byte.to_ascii_uppercase(),
        b'X' | b'*' | b'#' | b'@' | b'1' | b'O' | b'0' | b'.' | b'-' | b'_' | b'C' | b'M'
    )
}

/// Everything but the separators, with its offset.
pub(in crate::format) fn marks(
    line: Line<'_>,
) -> impl DoubleEndedIterator<Item = (usize, u8)> + Clone {
    line.bytes
        .iter()
        .copied()
        .enumerate()
        .filter(|&(_, byte)| !is_separator(byte))
}

pub(in crate::format) fn is_blank(line: Line) -> bool {
    marks(line).next().is_none()
}

/// The number of cells, if the line has some and nothing else.
pub(in crate::format) fn width(line: Line) -> Option<usize> {
    marks(line)
        .try_fold(0, |cells, (_, byte)| is_symbol(byte).then_some(cells + 1))
        .filter(|&cells| cells > 0)
}

/// One to three words that are all numbers.
pub(in crate::format) fn is_numeric(line: Line) -> bool {
    let is_number = |word: &[u8]| {
        integer(word).is_some()
            || (word.len() < 30
                && word[0].is_ascii_digit()
                && str::from_utf8(word).ok().and_then(parse_count).is_some())
    };
    (1..=3).contains(&line.words().take(4).count()) && line.words().all(|(_, word)| is_number(word))
}

/// The character of a line such as `-----`.
pub(in crate::format) fn ruler(line: Line) -> Option<u8> {
    let (_, first) = marks(line).next()?;
    (b"-_*#.=`".contains(&first) && marks(line).all(|(_, byte)| byte == first)).then_some(first)
}

/// The offset of the second comma in `X,,O`.
pub(super) fn empty_field(line: Line) -> Option<usize> {
    let first = marks(line).next()?.0;
    let last = marks(line).next_back()?.0;
    let mut after_comma = false;
    (first..last).find(|&offset| match line.bytes[offset] {
        b',' | b';' => std::mem::replace(&mut after_comma, true),
        byte => {
            after_comma &= is_separator(byte);
            false
        }
    })
}

pub(super) fn cells_touch(line: Line) -> bool {
    marks(line)
        .zip(marks(line).skip(1))
        .all(|((left, _), (right, _))| right == left + 1)
}

pub(super) fn first_unknown(line: Line) -> Option<usize> {
    marks(line)
        .find(|&(_, byte)| !is_symbol(byte))
        .map(|(offset, _)| offset)
}

/// Whether it is a row with a live cell.
pub(super) fn has_life(line: Line) -> bool {
    width(line).is_some() && marks(line).any(|(_, byte)| LIVE.contains(&byte.to_ascii_uppercase()))
}
