//! Answers that write only their live cells: among blanks, or as a list.
//!
//! Each function gives every reading that fits, the likeliest first, of what ends on or after the
//! line `after`.

use super::Reading;
use super::decoration::{is_rule, with_plain_bars};
use crate::format::course::blanks::{is_drawn_with, sample, symbol_of, unframed};
use crate::format::course::respell::Respeller;
use crate::format::pairs::on_line;
use crate::format::text::{Line, lines, raw_lines};
use crate::life::{Grid, Position, Size, State};

pub(super) fn blanks(bytes: &[u8], expected: Size, after: usize) -> Vec<Reading> {
    let respeller = Respeller::new(bytes);
    let mut numbers = Vec::new();
    let mut rows = Vec::new();
    for line in raw_lines(bytes).filter(|line| !is_border(line.bytes, expected.width)) {
        numbers.push(line.number);
        rows.push(drawn_part(line.bytes, &respeller, expected.width));
    }
    let symbol = rows
        .iter()
        .rev()
        .find_map(|row| symbol_of(row))
        .unwrap_or(b'X');
    let is_drawn = |row: &Vec<u8>| is_drawn_with(symbol, row);
    let is_written =
        |row: &Vec<u8>| is_drawn(row) && (row.contains(&symbol) || row.len() >= expected.width);
    let Some(last_written) = rows.iter().rposition(is_written) else {
        return Vec::new();
    };
    // Dead rows below the last may have been trimmed to nothing.
    let empty_below = rows[last_written + 1..]
        .iter()
        .take_while(|row| row.is_empty())
        .count();
    let mut readings = Vec::new();
    for end in last_written + 1..=last_written + 1 + empty_below.min(expected.height) {
        let Some(start) = end
            .checked_sub(expected.height)
            .filter(|_| numbers.get(end).is_none_or(|&next| next > after))
        else {
            continue;
        };
        let board = &rows[start..end];
        let has_blanks = board
            .iter()
            .any(|row| row.contains(&b' ') || row.len() != board[0].len());
        if board.iter().all(is_drawn) && has_blanks {
            readings.extend(spacings(board, expected));
        }
    }
    let first_written = rows[..last_written]
        .iter()
        .rposition(|row| !is_drawn(row))
        .map_or(0, |heading| heading + 1);
    if !readings.is_empty() && heading_recurs(bytes, numbers[first_written], numbers[last_written])
    {
        return vec![extinct(expected)];
    }
    readings
}

/// Whether the heading above the lines `first` to `last` comes again below them, with other
/// numbers. There was then one more board, with nothing to show.
fn heading_recurs(bytes: &[u8], first: usize, last: usize) -> bool {
    let words = |line: Line| -> Vec<u8> {
        line.bytes
            .iter()
            .copied()
            .filter(u8::is_ascii_alphabetic)
            .collect()
    };
    let is_text = |line: &Line| !words(*line).is_empty();
    let heading = lines(bytes)
        .take(first - 1)
        .filter(is_text)
        .last()
        .map(words);
    heading.is_some_and(|heading| lines(bytes).skip(last).any(|line| words(line) == heading))
}

fn extinct(size: Size) -> Reading {
    Reading {
        grid: Grid::dead(size),
        how: "as having no live cells",
    }
}

fn is_border(line: &[u8], width: usize) -> bool {
    let is_posts = line.len() == width + 2 && line.iter().all(|&byte| byte == b'#');
    let is_box = !line.is_ascii() && with_plain_bars(line).iter().all(|&byte| byte == b'|');
    is_posts || is_box || (is_rule(line) && line.len() > width)
}

/// A line without its label and frame, with each live cell as one byte.
fn drawn_part(line: &[u8], respeller: &Respeller, width: usize) -> Vec<u8> {
    let line = with_plain_bars(line);
    let line = without_label(&line);
    let mut inside = match line {
        [b'#', inside @ .., b'#'] if inside.len() == width && !inside.contains(&b'#') => {
            inside.to_vec()
        }
        _ => unframed(line).to_vec(),
    };
    // Each cell may have a box of its own.
    let boxes = inside
        .trim_ascii()
        .strip_suffix(b"]")
        .unwrap_or(&inside)
        .split(|byte| b"|]".contains(byte));
    if width > 1 && boxes.clone().count() == width {
        let mark = |cell: &[u8]| match cell.strip_prefix(b"[").unwrap_or(cell).trim_ascii() {
            [] => b" ".to_vec(),
            mark => mark.to_vec(),
        };
        inside = boxes.flat_map(mark).collect();
    }
    respeller.row(&inside).unwrap_or(inside)
}

/// After `3 `, `3: ` or `3 |`.
fn without_label(line: &[u8]) -> &[u8] {
    let label = line.trim_ascii_start();
    let digits = label
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    match &label[digits..] {
        _ if digits == 0 => line,
        [b':', b' ', rest @ ..] | [b' ' | b':', rest @ ..] => rest,
        rest @ [b'|', ..] => rest,
        _ => line,
    }
}

/// Cells may be one, two or three characters apart, after a margin.
fn spacings(board: &[Vec<u8>], size: Size) -> Vec<Reading> {
    let longest = board.iter().map(Vec::len).max().unwrap_or(0);
    let is_padded = board.iter().all(|row| row.len() == longest) && longest >= size.width;
    let mut readings = Vec::new();
    for pitch in 1..=3 {
        for margin in 0..=pitch {
            let span = margin + (size.width - 1) * pitch + 1;
            if is_padded && !(span..=span + pitch).contains(&longest) {
                continue;
            }
            let cells = |row: &Vec<u8>| sample(&undoubled(row, pitch), size.width, margin, pitch);
            let Some(rows) = board.iter().map(cells).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let grid = Grid::from_fn(size, |at| {
                State::from_alive(rows[at.row][at.column] == b'X')
            });
            let how = "with blanks for dead cells";
            // Without padding, nothing shows a margin, and a shifted board would pass.
            if is_padded || margin < pitch {
                readings.push(Reading { grid, how });
            }
        }
    }
    readings
}

/// To look square, a cell may be printed twice.
fn undoubled(row: &[u8], pitch: usize) -> Vec<u8> {
    let is_doubled = pitch == 2 && row.chunks(2).all(|two| two.len() == 2 && two[0] == two[1]);
    let keep = |(place, &byte): (usize, &u8)| {
        if is_doubled && place % 2 == 1 {
            b' '
        } else {
            byte
        }
    };
    row.iter().enumerate().map(keep).collect()
}

/// Makes a pair into a place.
type Convention = fn(Position) -> Option<Position>;

const CONVENTIONS: [(&str, Convention); 4] = [
    ("as row,column", Some),
    ("as column,row", |at| Some(swap(at))),
    ("as row,column from 1", from_one),
    ("as column,row from 1", |at| from_one(swap(at))),
];

pub(super) fn pairs(bytes: &[u8], expected: Size, after: usize) -> Vec<Reading> {
    let mut list: Vec<Position> = Vec::new();
    let mut first_line = 0;
    let mut last_line = None;
    for line in lines(bytes) {
        let Some(pairs) = listed(line.bytes) else {
            continue;
        };
        if last_line != Some(line.number - 1) {
            list.clear();
            first_line = line.number;
        }
        list.extend(pairs);
        last_line = Some(line.number);
    }
    let Some(last_line) = last_line.filter(|&last| last >= after) else {
        return Vec::new();
    };
    if heading_recurs(bytes, first_line, last_line) {
        return vec![extinct(expected)];
    }
    let reading = |(how, convention): (&'static str, Convention)| {
        let mut grid = Grid::dead(expected);
        for &pair in &list {
            grid.set(
                convention(pair).filter(|&at| expected.contains(at))?,
                State::Live,
            );
        }
        Some(Reading { grid, how })
    };
    CONVENTIONS.into_iter().filter_map(reading).collect()
}

/// The pairs on a line, after a heading such as `Live cells:`.
fn listed(line: &[u8]) -> Option<Vec<Position>> {
    let start = line.iter().rposition(|byte| b":=".contains(byte));
    match line[start.map_or(0, |colon| colon + 1)..].trim_ascii() {
        b"[]" | b"{}" | b"set()" => Some(Vec::new()),
        // "Size: 20 20" is no list.
        rest if start.is_some() && !rest.iter().any(|byte| b"([{".contains(byte)) => None,
        rest => on_line(rest),
    }
}

fn swap(at: Position) -> Position {
    Position {
        row: at.column,
        column: at.row,
    }
}

fn from_one(at: Position) -> Option<Position> {
    Some(Position {
        row: at.row.checked_sub(1)?,
        column: at.column.checked_sub(1)?,
    })
}
