//! A whole board on one line.

use super::row::{self, is_blank, marks};
use crate::format::text::lines;
use crate::life::Size;

/// Gives each inner list of `[[0, 1], [1, 0]]` or `{{0, 1}, {1, 0}}` a line of its own.
pub(in crate::format) fn unfold_lists(bytes: &mut [u8]) {
    for line in bytes.split_mut(|&byte| byte == b'\n' || byte == b'\r') {
        let Some(start) = start_of_nested_list(line) else {
            continue;
        };
        // What comes before it, such as `grid =` or `array(`, is no part of the first row.
        line[..start].fill(b' ');
        let ends = line
            .iter()
            .rposition(|byte| b"]}".contains(byte))
            .unwrap_or(start);
        line[ends..].fill(b' ');
        let mut rows_left = line.iter().filter(|byte| b"]}".contains(byte)).count();
        for byte in line.iter_mut().filter(|byte| b"[]{}".contains(byte)) {
            let ends_a_row = b"]}".contains(byte);
            rows_left -= usize::from(ends_a_row);
            *byte = if ends_a_row && rows_left > 0 {
                b'\n'
            } else {
                b'|'
            };
        }
    }
}

/// Only of a list that also ends on this line.
fn start_of_nested_list(line: &[u8]) -> Option<usize> {
    let start = memchr::memchr2(b'[', b'{', line)?;
    let is_plain = |byte: &&u8| !b" ;)".contains(byte);
    let opens = line[start..]
        .iter()
        .filter(is_plain)
        .take(2)
        .filter(|byte| b"[{".contains(byte));
    let closes = line
        .iter()
        .rev()
        .filter(is_plain)
        .take(2)
        .filter(|byte| b"]}".contains(byte));
    (opens.count() == 2 && closes.count() == 2).then_some(start)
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
