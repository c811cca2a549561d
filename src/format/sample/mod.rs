//! A course's own starting file, as a form to fill in with other boards.
//!
//! The readers do not say where in a file each cell is. So we guess at the places, fill them with
//! another board, and keep the first guess that reads back as that board.

mod encoding;
mod form;
mod grid;
mod list;
#[cfg(test)]
mod tests;

use self::encoding::Encoding;
use self::form::{Blank, Form};
use super::drawing::Frame;
use super::pnm::Pixels;
use super::{Format, FormatError, Reader, Snapshot, detect, pnm, text};
use crate::life::chance::{Chance, soup};
use crate::life::{Grid, Size};

const MOST_CELLS: usize = 1 << 20;

pub(crate) struct Sample {
    /// The board and the settings that the file holds.
    pub start: Snapshot,
    form: Form,
    encoding: Encoding,
}

impl Sample {
    /// Rows of `X` and `O`, and nothing else.
    pub fn plain(size: Size) -> Result<Sample, FormatError> {
        check_size(size)?;
        let rows = format!("{}\n", Grid::dead(size));
        Sample::read(rows.into_bytes(), Reader::new())
    }

    pub fn read(mut bytes: Vec<u8>, reader: Reader) -> Result<Sample, FormatError> {
        let encoding = Encoding::of(&bytes);
        if !pnm::is_binary(&bytes) {
            text::decode(&mut bytes)?;
        }
        let format = match reader.format {
            Some(format) => format,
            None => detect::detect(&bytes, "")?,
        };
        let reader = reader.format(format);
        let start = read_board(&bytes, reader)?;
        let form = guesses(&bytes, format, &start)?
            .into_iter()
            .find(|form| reads_back(form, reader, &start))
            .ok_or_else(|| {
                let problem = "cannot tell where its cells stand, so as to write other boards";
                FormatError::new(format!("{problem}; give a sample with full, even rows"))
            })?;
        Ok(Sample {
            start,
            form,
            encoding,
        })
    }

    /// The file as it would be with this board, and this count where it has one.
    pub fn write(&self, board: &Grid, generations: u64) -> Vec<u8> {
        self.encoding.encode(self.form.fill(board, generations))
    }

    pub fn carries_count(&self) -> bool {
        self.form.has(|blank| matches!(blank, Blank::Count))
    }

    /// A list with no pairs in it is something that few programs expect.
    pub fn needs_life(&self) -> bool {
        self.form.has(|blank| matches!(blank, Blank::Pairs { .. }))
    }

    /// Whether its only number, which is read as a count, could as well be its side.
    pub fn count_could_be_side(&self) -> bool {
        let Size { width, height } = self.start.grid.size();
        let is_side = width == height && self.start.generations_to_run == Some(width as u64);
        is_side && self.form.count_is_only_number()
    }

    /// From now on, that number is left as it is.
    pub fn keep_count_as_text(&mut self) {
        self.form.remove_count();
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

/// At its own size, with no room around it.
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
    if start.grid.has_mutants() {
        return Err(FormatError::new("it has mutants; remove the C and M cells"));
    }
    Ok(start)
}

fn guesses(text: &[u8], format: Format, start: &Snapshot) -> Result<Vec<Form>, FormatError> {
    let form = match format {
        Format::Coordinates => list::coordinates(text),
        Format::Pairs => list::pairs(text),
        Format::Pbm | Format::Pgm | Format::Ppm => image(text)?,
        Format::Rle => Form::new(text, [(0..text.len(), Blank::Rle(start.clone().into()))]),
        _ => return grid::guesses(text, start),
    };
    Ok(vec![form])
}

fn image(text: &[u8]) -> Result<Form, FormatError> {
    Ok(match pnm::pixels(text)? {
        Pixels::Packed(place) => Form::new(text, [(place, Blank::Bits)]),
        Pixels::Apart {
            places,
            channels,
            live,
            dead,
        } => {
            let cells = (0..).map(|number| Blank::Cell(number / channels));
            Form::new(text, places.into_iter().zip(cells)).spelled(live, dead)
        }
    })
}

fn reads_back(form: &Form, reader: Reader, start: &Snapshot) -> bool {
    let size = start.grid.size();
    let half = Chance::new(0.5).expect("it is a chance");
    let mut soups = (0..).map(|seed| soup(size, half, seed));
    let is_mixed = |board: &Grid| (1..size.cells().max(2)).contains(&board.population());
    let board = soups.find(is_mixed).expect("there is always another seed");
    // No side, and no row of 0 and 1.
    let count = 10 * (size.width + size.height) as u64 + 7;
    read_board(&form.fill(&board, count), reader).is_ok_and(|read| {
        read.grid == board && read.generations_to_run == start.generations_to_run.map(|_| count)
    })
}
