//! The body of an RLE file: runs such as `3o`, up to the closing `!`.

use crate::format::FormatError;
use crate::format::text::TextLine;
use crate::life::{Size, State};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tags {
    TwoStates,
    /// `C` and `M` are also allowed, as in threadlife's checkpoints.
    WithMutants,
}

/// Calls `visit(row, column, length, state)` for each run, up to the closing `!`.
pub(super) fn each_run<'a>(
    data: impl Iterator<Item = TextLine<'a>>,
    tags: Tags,
    mut visit: impl FnMut(usize, usize, usize, State) -> Result<(), FormatError>,
) -> Result<(), FormatError> {
    const EXPECTED: &str = "b, o, $, ! or a count";
    const TWO_STATES: &str = "b or o: more than two states are not supported";
    let mut row = 0;
    let mut column = 0;
    // A line can break inside a count.
    let mut count: Option<usize> = None;
    let mut last_line = None;
    for line in data {
        last_line = Some(line);
        for (offset, &byte) in line.bytes.iter().enumerate() {
            let length = count.unwrap_or(1);
            let next = line.bytes.get(offset + 1);
            match byte {
                b' ' | b'\t' => continue,
                b'0'..=b'9' => {
                    let tens = count.unwrap_or(0).saturating_mul(10);
                    count = Some(tens.saturating_add(usize::from(byte - b'0')));
                    continue;
                }
                b'!' => return Ok(()),
                _ if length == 0 => {
                    return Err(line.error(offset, "a run of 0; expected a count of 1 or more"));
                }
                _ if length > Size::MOST_CELLS - if byte == b'$' { row } else { column } => {
                    let limit = Size::MOST_CELLS;
                    let problem = format!("this run is too large: the limit is {limit} cells");
                    return Err(line.error(offset, problem));
                }
                b'$' => {
                    row += length;
                    column = 0;
                }
                b'p'..=b'y' if next.is_some_and(u8::is_ascii_uppercase) => {
                    return Err(line.unexpected(offset, TWO_STATES));
                }
                b'C' | b'M' if tags == Tags::WithMutants => {
                    visit(row, column, length, state_of(byte))?;
                    column += length;
                }
                b'B'..=b'X' => return Err(line.unexpected(offset, TWO_STATES)),
                b'a'..=b'z' | b'A' | b'.' => {
                    visit(row, column, length, state_of(byte))?;
                    column += length;
                }
                _ => return Err(line.unexpected(offset, EXPECTED)),
            }
            count = None;
        }
    }
    let problem = "the file is cut off after a count; expected b, o or $";
    match last_line.filter(|_| count.is_some()) {
        Some(line) => Err(line.error(line.bytes.len(), problem)),
        None => Ok(()),
    }
}

fn state_of(tag: u8) -> State {
    match tag {
        b'b' | b'.' => State::Dead,
        b'C' => State::Cancer,
        b'M' => State::Macrophage,
        _ => State::Live,
    }
}
