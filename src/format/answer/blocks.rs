//! Grids in the basic symbols, among prompts and other text.

use crate::format::FormatError;
use crate::format::course::{self, row};
use crate::format::text::{self, Line};
use crate::life::{Grid, Size};

/// Row-like lines that follow each other, by line number.
#[derive(Clone, Copy)]
struct Block {
    first: usize,
    last: usize,
    rows: usize,
}

/// The grids of a text, and the line on which the last ends.
pub(super) struct Grids {
    /// The last may be damaged, or of another size.
    pub last: Result<Grid, FormatError>,
    /// Those of the size expected that come before it.
    pub earlier: Vec<Grid>,
    pub last_line: usize,
}

pub(super) fn find(bytes: &[u8], expected: Size) -> Option<Grids> {
    let lines: Vec<Line> = text::lines(bytes).collect();
    let mut found = blocks(lines.iter().copied(), expected);
    if found.is_empty() {
        let filled = lines.iter().copied().filter(|&line| !row::is_blank(line));
        found = blocks(filled, expected);
    }
    let last_line = found.last()?.last;
    let mut grids = Vec::new();
    for block in found {
        let rows = rows_of(block, &lines, expected);
        // Grids may have been printed with nothing between them.
        let height = if rows.len().is_multiple_of(expected.height) {
            expected.height
        } else {
            rows.len()
        };
        grids.extend(rows.chunks(height).map(paint));
    }
    let last = grids.pop()?;
    let earlier = grids
        .into_iter()
        .flatten()
        .filter(|grid| grid.size() == expected)
        .collect();
    Some(Grids {
        last,
        earlier,
        last_line,
    })
}

fn paint(rows: &[Line]) -> Result<Grid, FormatError> {
    course::parse(rows.iter().copied())?.paint_alone()
}

fn rows_of<'a>(block: Block, lines: &[Line<'a>], expected: Size) -> Vec<Line<'a>> {
    let mut rows = lines[block.first - 1..block.last].to_vec();
    rows.retain(|&line| !row::is_blank(line));
    drop_rulers(&mut rows, expected.height);
    if rows.len() + 1 == expected.height && block.first > 1 {
        rows.splice(
            ..0,
            row_after_prompt(lines[block.first - 2], expected.width),
        );
    }
    rows
}

fn blocks<'a>(lines: impl Iterator<Item = Line<'a>>, expected: Size) -> Vec<Block> {
    let mut found: Vec<Block> = Vec::new();
    let mut current: Option<Block> = None;
    for line in lines {
        if !(is_row(line, expected) || current.is_some() && is_damaged_row(line, expected)) {
            current = None;
            continue;
        }
        let block = current.get_or_insert(Block {
            first: line.number,
            last: 0,
            rows: 0,
        });
        block.last = line.number;
        block.rows += 1;
        if block.rows > 1 || (expected.height == 1 && row::width(line) == Some(expected.width)) {
            found.pop_if(|shorter| shorter.first == block.first);
            found.push(*block);
        }
    }
    found
}

/// One as long as the board is high may be from a board on its side.
fn is_row(line: Line, expected: Size) -> bool {
    row::width(line).is_some_and(|width| {
        let fits = width == expected.width || width == expected.height;
        fits || !(row::ruler(line).is_some() || is_short_number(line))
    })
}

/// It stays in its grid, so that the error can point at it.
fn is_damaged_row(line: Line, expected: Size) -> bool {
    row::width(line).is_none()
        && row::marks(line).count() == expected.width
        && is_mostly_cells(line)
}

fn is_short_number(line: Line) -> bool {
    row::is_numeric(line)
        && line
            .words()
            .all(|(_, word)| word.len() == 1 || (word.len() < 8 && word[0] != b'0'))
}

fn is_mostly_cells(line: Line) -> bool {
    let is_cell = |&(offset, _): &(usize, u8)| {
        row::width(Line {
            bytes: &line.bytes[offset..=offset],
            ..line
        })
        .is_some()
    };
    4 * row::marks(line).filter(is_cell).count() >= 3 * row::marks(line).count()
        && !row::is_numeric(line)
}

/// Drops lines such as `-----` that are as wide as the grid, if it has too many rows with them.
fn drop_rulers(rows: &mut Vec<Line>, height: usize) {
    if rows.len() <= height {
        return;
    }
    let mut used = [false; 256];
    for &line in rows.iter().filter(|&&line| row::ruler(line).is_none()) {
        row::marks(line).for_each(|(_, byte)| used[usize::from(byte)] = true);
    }
    let is_ruler = |line: &Line| row::ruler(*line).is_some_and(|symbol| !used[usize::from(symbol)]);
    let without: Vec<Line> = rows
        .iter()
        .copied()
        .filter(|line| !is_ruler(line))
        .collect();
    if without.len() >= height {
        *rows = without;
    }
    // A frame can be drawn with a symbol that the cells use too.
    let has_frame = |symbol| rows.last().and_then(|&last| row::ruler(last)) == Some(symbol);
    if rows.len() == height + 2 && height > 2 && row::ruler(rows[0]).is_some_and(has_frame) {
        *rows = rows[1..=height].to_vec();
    }
}

/// With its input piped in, a program prints the first row right after its prompt.
fn row_after_prompt(line: Line<'_>, width: usize) -> Option<Line<'_>> {
    let (start, _) = row::marks(line).nth_back(width - 1)?;
    Some(Line {
        bytes: &line.bytes[start..],
        ..line
    })
    .filter(|&rest| row::width(rest).is_some())
}
