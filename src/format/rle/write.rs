//! Writing RLE.

use std::io::{self, Write};
use std::ops::Range;

use crate::format::Snapshot;
use crate::life::{Edges, Grid, Size, State};

/// The start of a comment that threadlife reads and other programs skip.
pub(super) const OUR_NOTE: &str = "#C threadlife: ";
const LONGEST_LINE: usize = 70;

impl Snapshot {
    /// Writes the snapshot as RLE, which Golly opens and a [`Reader`](crate::Reader) reads back.
    ///
    /// # Errors
    /// Fails if `out` fails, or if the board has mutants, which RLE cannot hold.
    pub fn write_rle(&self, mut out: impl Write) -> io::Result<()> {
        if !self.grid.is_plain() {
            let problem = "RLE cannot hold mutants; write the grid as text";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, problem));
        }
        write(&mut out, self, "")
    }
}

/// Writes the smallest box around the live cells, and the box's place on the board. Each line of
/// `notes` becomes a comment. Mutants can be read back only from a file that has notes.
pub(in crate::format) fn write(
    out: &mut dyn Write,
    snapshot: &Snapshot,
    notes: &str,
) -> io::Result<()> {
    let bounds = Bounds::around_life(&snapshot.grid);
    write_header(out, snapshot, &bounds, notes)?;

    let mut runs = Runs {
        out,
        line: Vec::new(),
    };
    let mut written_row = bounds.rows.start;
    for (row, cells) in snapshot.grid.rows().enumerate() {
        let Some(living) = living_span(cells) else {
            continue;
        };
        if row > written_row {
            runs.add(row - written_row, b'$')?;
        }
        written_row = row;
        for run in cells[bounds.columns.start..living.end].chunk_by(|a, b| a == b) {
            runs.add(run.len(), tag(run[0]))?;
        }
    }
    runs.add(1, b'!')?;
    runs.end_line()
}

fn tag(state: State) -> u8 {
    match state {
        State::Dead => b'b',
        State::Live => b'o',
        mutant => mutant.letter() as u8,
    }
}

fn write_header(
    out: &mut dyn Write,
    snapshot: &Snapshot,
    bounds: &Bounds,
    notes: &str,
) -> io::Result<()> {
    let Size { width, height } = snapshot.grid.size();
    let x = bounds.columns.start as i64 - width as i64 / 2;
    let y = bounds.rows.start as i64 - height as i64 / 2;
    writeln!(out, "#CXRLE Pos={x},{y} Gen={}", snapshot.generation)?;
    for line in notes.lines() {
        writeln!(out, "{OUR_NOTE}{line}")?;
    }

    let shape = match snapshot.edges {
        Edges::Torus => 'T',
        Edges::Dead => 'P',
    };
    let extent = format!("x = {}, y = {}", bounds.columns.len(), bounds.rows.len());
    let rule = snapshot.rule;
    writeln!(out, "{extent}, rule = {rule}:{shape}{width},{height}")
}

#[derive(Default)]
struct Bounds {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Bounds {
    fn around_life(grid: &Grid) -> Bounds {
        let of_row = |(row, cells)| {
            Some(Bounds {
                rows: row..row + 1,
                columns: living_span(cells)?,
            })
        };
        let rows = grid.rows().enumerate().filter_map(of_row);
        rows.reduce(Bounds::and_below).unwrap_or_default()
    }

    fn and_below(self, below: Bounds) -> Bounds {
        let left = self.columns.start.min(below.columns.start);
        let right = self.columns.end.max(below.columns.end);
        Bounds {
            rows: self.rows.start..below.rows.end,
            columns: left..right,
        }
    }
}

/// Returns the columns from the first living cell to the last.
fn living_span(cells: &[State]) -> Option<Range<usize>> {
    let first = cells.iter().position(|state| state.is_alive())?;
    let last = cells.iter().rposition(|state| state.is_alive())?;
    Some(first..last + 1)
}

/// A writer that breaks the runs into lines of at most `LONGEST_LINE` characters.
struct Runs<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl Runs<'_> {
    fn add(&mut self, length: usize, tag: u8) -> io::Result<()> {
        let mut buffer = itoa::Buffer::new();
        let digits = match length {
            1 => "",
            _ => buffer.format(length),
        };
        if self.line.len() + digits.len() >= LONGEST_LINE {
            self.end_line()?;
        }
        self.line.extend(digits.as_bytes());
        self.line.push(tag);
        Ok(())
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }
}
