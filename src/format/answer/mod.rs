//! The boards in the output of someone's own Life program.
//!
//! The size is known, which settles most doubts. Where a spelling can still be read in several
//! ways, all are kept, so that a right answer is never called wrong for its spelling.

mod blocks;
mod decoration;
mod sparse;

use super::course::respell::Respeller;
use super::text::{self, Line, excerpt, parse_count};
use super::{FormatError, Reader, course, pnm};
use crate::life::{Grid, Size};

pub(crate) struct Answer {
    /// The last board, as it most likely reads. It may be of another size than the start.
    pub grid: Grid,
    pub other_readings: Vec<Reading>,
    /// The boards that were printed before it.
    pub earlier: Vec<Grid>,
    /// The N of the last `The final configuration (N):`.
    pub heading: Option<u64>,
}

pub(crate) struct Reading {
    pub grid: Grid,
    /// Such as "as column,row".
    pub how: &'static str,
}

impl Answer {
    pub fn read(mut bytes: Vec<u8>, expected: Size) -> Result<Answer, FormatError> {
        if pnm::is_image(&bytes) || bytes.starts_with(b"#CXRLE") {
            let drawing = Reader::new().measure(&mut bytes, "")?;
            return Ok(Answer::of(drawing.paint(drawing.size())?));
        }
        // A dead board of blanks is nothing else.
        let is_blank = bytes.iter().all(u8::is_ascii_whitespace) && bytes.contains(&b' ');
        if !is_blank {
            text::decode(&mut bytes)?;
        }
        let is_coloured = bytes.contains(&0x1b);
        if is_coloured {
            bytes = decoration::without_escapes(&bytes);
        }
        let mut answer = Answer::find(&bytes, expected)?;
        if is_coloured && answer.is_one_symbol(&bytes) {
            let problem = "its cells seem to differ only in colour";
            return Err(FormatError::new(format!(
                "{problem}; print one character for live, and another for dead"
            )));
        }
        answer.heading = text::lines(&bytes).filter_map(heading).last();
        if Respeller::could_be_inverted(&bytes) {
            let grid = answer.grid.inverted();
            let how = "with white for live";
            answer.other_readings.push(Reading { grid, how });
        }
        Ok(answer)
    }

    fn of(grid: Grid) -> Answer {
        Answer {
            grid,
            other_readings: Vec::new(),
            earlier: Vec::new(),
            heading: None,
        }
    }

    /// Whether every cell is live, or every cell is a blank.
    fn is_one_symbol(&self, bytes: &[u8]) -> bool {
        let size = self.grid.size();
        let is_blank_row =
            |line: &Line| line.bytes.len() >= size.width && line.bytes.trim_ascii().is_empty();
        match self.grid.population() {
            0 => text::raw_lines(bytes).filter(is_blank_row).count() >= size.height,
            population => population == size.cells() && population > 4,
        }
    }

    fn find(bytes: &[u8], expected: Size) -> Result<Answer, FormatError> {
        let mut unfolded = bytes.to_vec();
        course::unfold_lists(&mut unfolded);
        let grids = blocks::find(&decoration::plain_rows(&unfolded, expected), expected);
        let after = grids.as_ref().map_or(0, |grids| grids.last_line);
        let mut others = sparse::blanks(bytes, expected, after);
        others.extend(sparse::pairs(bytes, expected, after));

        let is_whole = |grids: &blocks::Grids| {
            grids
                .last
                .as_ref()
                .is_ok_and(|grid| grid.size() == expected)
        };
        let mut answer = match grids {
            Some(grids) if is_whole(&grids) || others.is_empty() => Answer {
                earlier: grids.earlier,
                ..Answer::of(grids.last?)
            },
            _ if !others.is_empty() => Answer::of(others.remove(0).grid),
            _ => {
                let advice = format!("expected {expected} cells, such as X and O");
                return Err(FormatError::new(format!("no grid found; {advice}")));
            }
        };
        answer.other_readings = others;
        Ok(answer)
    }
}

fn heading(line: Line) -> Option<u64> {
    let text = excerpt(line.bytes, 1000).to_ascii_lowercase();
    let (_, rest) = text.split_once("final configuration")?;
    let (number, _) = rest.trim_start().strip_prefix('(')?.split_once(')')?;
    parse_count(number.trim())
}
