//! A course's own starting file, used as a model for writing other boards in the same layout.

mod places;
#[cfg(test)]
mod tests;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::format::layout::{FileLayout, Number, Piece, Task};
use crate::format::{Format, FormatError, Frame, Reader, Snapshot};
use crate::life::chance::{Chance, soup};
use crate::life::{Grid, Size};

const MOST_CELLS: usize = 1 << 20;

#[derive(Clone)]
pub(crate) struct Sample {
    /// The board and the settings that the file holds.
    pub start: Snapshot,
    layout: FileLayout,
    /// The encoding that the file's byte-order mark names, if the file has such a mark.
    encoding: Option<&'static Encoding>,
    /// `true` for a square grid with a header, which could give either the rows or the columns first.
    has_sides_in_doubt: bool,
}

impl Sample {
    /// Returns a sample that has only rows of `X` and `O`.
    pub fn plain(size: Size) -> Result<Sample, FormatError> {
        check_size(size)?;
        let rows = format!("{}\n", Grid::dead(size));
        Sample::read(rows.into_bytes(), Reader::new())
    }

    pub fn read(bytes: Vec<u8>, mut reader: Reader) -> Result<Sample, FormatError> {
        let encoding = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        let (format, file) = if reader.takes_as_binary(&bytes) {
            (Format::Pbm, bytes)
        } else {
            let (format, text) = reader.decode(bytes, "")?;
            (format, text.into_bytes())
        };
        reader.format = Some(format);
        let start = read_board(&file, reader)?;
        let layout = places::layout(&file, format, reader.size, &start)?;
        if !reads_back(&layout, reader, &start) {
            return Err(places::uneven());
        }
        let is_square = start.grid.width() == start.grid.height();
        Ok(Sample {
            has_sides_in_doubt: format == Format::Grid && is_square && layout.tells(Number::Rows),
            start,
            layout,
            encoding,
        })
    }

    /// Returns the sample for a layout that the user wrote.
    pub fn of_layout(layout: FileLayout, start: Snapshot) -> Result<Sample, FormatError> {
        check_size(start.grid.size())?;
        Ok(Sample {
            start,
            layout,
            encoding: None,
            has_sides_in_doubt: false,
        })
    }

    /// Returns this sample with the rows and columns swapped in its header, if the order is in doubt.
    pub fn with_sides_swapped(&self) -> Option<Sample> {
        let mut swapped = self.has_sides_in_doubt.then(|| self.clone())?;
        for piece in &mut swapped.layout.pieces {
            match piece {
                Piece::Number(side @ Number::Rows) => *side = Number::Columns,
                Piece::Number(side @ Number::Columns) => *side = Number::Rows,
                _ => {}
            }
        }
        Some(swapped)
    }

    /// Returns a file for `task`, in the sample's layout and encoding.
    pub fn write(&self, task: Task) -> Vec<u8> {
        let file = self.layout.write(task);
        let Some(encoding) = self.encoding else {
            return file;
        };
        // encoding_rs reads UTF-16, but does not write it.
        let text = format!("\u{feff}{}", String::from_utf8_lossy(&file));
        if encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }

    pub fn tells(&self, number: Number) -> bool {
        self.layout.tells(number)
    }

    /// Returns `true` if test boards need a live cell, because few programs expect an empty list of
    /// pairs.
    pub fn needs_life(&self) -> bool {
        let mut pieces = self.layout.pieces.iter();
        pieces.any(|piece| matches!(piece, Piece::Pairs(_)))
    }

    /// Returns `true` if the file's only number was read as the generation count, but could also be the
    /// side of the square board.
    pub fn count_could_be_side(&self) -> bool {
        let Size { width, height } = self.start.grid.size();
        let is_side = width == height && self.start.generations_to_run == Some(width as u64);
        let is_only_number = match &self.layout.pieces[..] {
            [Piece::Text(above), Piece::Number(Number::Generations), ..] => {
                let mut own_line = above.iter().rev().take_while(|it| !b"\r\n".contains(it));
                let has_label = own_line.any(u8::is_ascii_alphabetic);
                !has_label && !above.iter().any(u8::is_ascii_digit)
            }
            _ => false,
        };
        is_side && is_only_number
    }

    /// Treats the file's only number as fixed text. Call this only if `count_could_be_side` is true.
    pub fn keep_count_as_text(&mut self) {
        let side = self.start.grid.width().to_string();
        self.layout.pieces[1] = Piece::Text(side.into_bytes());
    }
}

fn check_size(size: Size) -> Result<(), FormatError> {
    if size.cells() > MOST_CELLS {
        return Err(FormatError::new(format!(
            "a {size} board is too large for tests: the limit is {MOST_CELLS} cells (1024x1024); \
             use a smaller one"
        )));
    }
    Ok(())
}

/// Reads the board at its own size, with no room around it.
fn read_board(text: &[u8], mut reader: Reader) -> Result<Snapshot, FormatError> {
    let mut text = text.to_vec();
    let drawing = reader.measure(&mut text, "")?;
    let size = match (drawing.frame, reader.format) {
        (Frame::Bounded(size, _), Some(Format::Rle)) => size,
        (Frame::Board, _) | (_, Some(Format::Cells)) => drawing.extent,
        _ => {
            let problem = "this is a pattern, which has no board of its own";
            let advice = "give the course's grid, coordinate list or image";
            return Err(FormatError::new(format!("{problem}; {advice}")));
        }
    };
    check_size(size)?;
    if reader.size.is_some_and(|asked| asked != size) {
        return Err(FormatError::new(format!(
            "the sample is {size}, and the test boards take its size; leave out --size"
        )));
    }
    reader.size = Some(size);
    let start = reader.paint(&drawing)?;
    if !start.grid.is_plain() {
        return Err(FormatError::new("it has mutants; remove the C and M cells"));
    }
    Ok(start)
}

fn reads_back(layout: &FileLayout, reader: Reader, start: &Snapshot) -> bool {
    let size = start.grid.size();
    let half = Chance::of(0.5);
    let mut soups = (0..).map(|seed| soup(size, half, seed));
    let is_mixed = |board: &Grid| (1..size.cells().max(2)).contains(&board.population());
    let board = soups.find(is_mixed).expect("there is always another seed");
    // Choose a count that cannot be mistaken for a side, or for a row of 0s and 1s.
    let count = 100 * (size.width + size.height) as u64 + 77;
    let task = Task {
        board: &board,
        generations: count,
        threads: 1,
    };
    read_board(&layout.write(task), reader).is_ok_and(|read| {
        read.grid == board && read.generations_to_run == start.generations_to_run.map(|_| count)
    })
}
