//! The last grid in the output of someone's own Life program, among its prompts and other text.

use super::course::{self, row};
use super::text::{self, Line, excerpt, parse_count};
use super::{FormatError, Reader};
use crate::life::{Grid, Size};

pub(crate) struct Answer {
    pub grid: Grid,
    /// The N of the last `The final configuration (N):`.
    pub heading: Option<u64>,
}

/// Row-like lines that follow each other, by line number.
#[derive(Clone, Copy)]
struct Block {
    first: usize,
    last: usize,
    rows: usize,
}

impl Answer {
    /// `expected` helps to tell the grid from the text. A grid of another size is still returned.
    pub fn read(mut bytes: Vec<u8>, expected: Size) -> Result<Answer, FormatError> {
        if super::pnm::is_binary(&bytes) || bytes.starts_with(b"#CXRLE") {
            let drawing = Reader::new().measure(&mut bytes, "")?;
            return Ok(Answer {
                grid: drawing.paint(drawing.size())?,
                heading: None,
            });
        }
        text::decode(&mut bytes)?;
        if bytes.contains(&0x1b) {
            bytes = anstream::adapter::strip_bytes(&bytes).into_vec();
        }
        let lines = text::lines(&bytes);
        let block = last_block(lines.clone(), expected)
            .or_else(|| last_block(lines.clone().filter(|&line| !row::is_blank(line)), expected))
            .ok_or_else(|| {
                FormatError::new(format!(
                    "no grid found; expected {expected} cells, such as X and O"
                ))
            })?;

        let mut rows: Vec<Line> = lines
            .clone()
            .filter(|&line| {
                (block.first..=block.last).contains(&line.number) && !row::is_blank(line)
            })
            .collect();
        trim_to_height(&mut rows, expected.height);
        if rows.len() + 1 == expected.height {
            let before = lines.clone().find(|line| line.number + 1 == block.first);
            rows.splice(
                ..0,
                before.and_then(|line| row_after_prompt(line, expected.width)),
            );
        }
        let drawing = course::parse(rows.iter().copied())?;
        Ok(Answer {
            grid: drawing.paint(drawing.size())?,
            heading: lines.filter_map(heading).last(),
        })
    }
}

fn last_block<'a>(lines: impl Iterator<Item = Line<'a>>, expected: Size) -> Option<Block> {
    let mut found = None;
    let mut current: Option<Block> = None;
    for line in lines {
        let fits = |width| width == expected.width;
        let in_block = match row::width(line) {
            Some(width) => {
                fits(width)
                    || !(row::ruler(line).is_some() || is_short_number(line))
                    || width == expected.height
            }
            // A damaged row stays in its grid, so that the error can point at it.
            None => current.is_some() && fits(row::marks(line).count()) && is_mostly_cells(line),
        };
        current = in_block.then(|| match current {
            Some(block) => Block {
                last: line.number,
                rows: block.rows + 1,
                ..block
            },
            None => Block {
                first: line.number,
                last: line.number,
                rows: 1,
            },
        });
        let is_grid = |block: &Block| {
            block.rows > 1 || (expected.height == 1 && row::width(line).is_some_and(fits))
        };
        found = current.filter(is_grid).or(found);
    }
    found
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

/// Drops rulers as wide as the grid, and earlier grids that were printed with nothing between them.
fn trim_to_height(rows: &mut Vec<Line>, height: usize) {
    if rows.len() <= height {
        return;
    }
    let mut used = [false; 256];
    for &line in rows.iter().filter(|&&line| row::ruler(line).is_none()) {
        row::marks(line).for_each(|(_, byte)| used[usize::from(byte)] = true);
    }
    let is_ruler = |line: &Line| row::ruler(*line).is_some_and(|symbol| !used[usize::from(symbol)]);
    if let Some(last) = rows.iter().rposition(|line| !is_ruler(line)) {
        let first = rows[..last]
            .iter()
            .rposition(is_ruler)
            .map_or(0, |ruler| ruler + 1);
        if last + 1 - first >= height {
            *rows = rows[first..=last].to_vec();
        }
    }
    if rows.len().is_multiple_of(height) {
        rows.drain(..rows.len() - height);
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

fn heading(line: Line) -> Option<u64> {
    let text = excerpt(line.bytes, 1000).to_ascii_lowercase();
    let (_, rest) = text.split_once("final configuration")?;
    parse_count(
        rest.trim_start()
            .strip_prefix('(')?
            .split_once(')')?
            .0
            .trim(),
    )
}
