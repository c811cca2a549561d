//! A whole board on one line.

use super::row::{self, is_blank, marks};
use crate::format::text::lines;
use crate::life::Size;

/// Leaves only the rows of `[[0, 1], [1, 0]]` or `{{0, 1}, {1, 0}}`, each on a line of its own.
pub(in crate::format) fn unfold_lists(bytes: &mut [u8]) {
    if memchr::memchr2(b'[', b'{', bytes).is_none() {
        return;
    }
    for line in bytes.split_mut(|&byte| byte == b'\n' || byte == b'\r') {
        let start = doubled(line, b"[{");
        let end = doubled(line, b"]}");
        // What stands around the list, such as `grid =` or `array(`, is no part of a row.
        line[..start.unwrap_or(0)].fill(b' ');
        if let Some(end) = end {
            line[end..].fill(b' ');
        }
        let is_whole = start.is_some() && end.is_some();
        let is_in_braces = start.is_some() || line.trim_ascii_start().starts_with(b"{");
        for byte in line {
            match byte {
                b']' | b'}' if is_whole => *byte = b'\n',
                b'{' | b'}' if is_in_braces => *byte = b'|',
                _ => {}
            }
        }
    }
}

/// Where two of these brackets first follow each other.
fn doubled(line: &[u8], brackets: &[u8]) -> Option<usize> {
    let is_bracket = |byte: Option<&u8>| byte.is_some_and(|byte| brackets.contains(byte));
    (0..line.len()).find(|&at| {
        is_bracket(line.get(at)) && is_bracket(line[at + 1..].trim_ascii_start().first())
    })
}

/// Breaks into rows the one line that has a cell for each of `size`.
pub(super) fn fold(bytes: &[u8], size: Option<Size>) -> Option<Vec<u8>> {
    let size = size.filter(|size| size.height > 1)?;
    let mut rows =
        lines(bytes).filter(|&line| row::width(line).is_some_and(|cells| cells >= size.width));
    let whole = rows
        .next()
        .filter(|&line| row::width(line) == Some(size.cells()))?;
    if rows.next().is_some() || row::empty_field(whole).is_some() {
        return None;
    }
    let cells: Vec<u8> = marks(whole).map(|(_, byte)| byte).collect();
    let mut text = Vec::new();
    for line in lines(bytes).filter(|&line| !is_blank(line)) {
        if line.number == whole.number {
            text.extend(cells.chunks(size.width).collect::<Vec<_>>().join(&b'\n'));
        } else {
            text.extend(line.bytes);
        }
        text.push(b'\n');
    }
    Some(text)
}
