//! PBM (`P1`, `P4`), in which 1 is live, and PGM (`P2`, `P5`), in which bright is live.

use std::io::{self, Write};

use super::FormatError;
use super::drawing::{Assumption, Drawing, Frame};
use super::text::{integer, lines};
use crate::life::{Grid, Size, State};

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'4' | b'5', next, ..] if next.is_ascii_whitespace() || *next == b'#')
}

#[derive(Clone)]
struct Reader<'a> {
    file: &'a [u8],
    rest: &'a [u8],
}

impl Reader<'_> {
    fn skip_blanks_and_comments(&mut self) {
        self.rest = self.rest.trim_ascii_start();
        while self.rest.starts_with(b"#") {
            let end = memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len());
            self.rest = self.rest[end..].trim_ascii_start();
        }
    }

    fn number(
        &mut self,
        most_digits: usize,
        largest: usize,
        expected: &str,
    ) -> Result<usize, FormatError> {
        self.skip_blanks_and_comments();
        let length = self
            .rest
            .iter()
            .take(most_digits)
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        let number = integer(&self.rest[..length]).and_then(|number| usize::try_from(number).ok());
        let number = number
            .filter(|&number| number <= largest)
            .ok_or_else(|| self.unexpected(expected))?;
        self.rest = &self.rest[length..];
        Ok(number)
    }

    fn unexpected(&self, expected: &str) -> FormatError {
        let so_far = self.file.len() - self.rest.len();
        match lines(&self.file[..self.file.len().min(so_far + 1)]).last() {
            Some(line) if !self.rest.is_empty() => {
                line.unexpected(line.bytes.len().saturating_sub(1), expected)
            }
            _ => FormatError::new(format!("the image is cut off; expected {expected}")),
        }
    }
}

#[derive(Clone)]
struct Image<'a> {
    /// The digit after `P`.
    kind: u8,
    size: Size,
    white: usize,
    pixels: Reader<'a>,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Drawing<'_>, FormatError> {
    let &[b'P', kind @ (b'1' | b'2' | b'4' | b'5'), ref rest @ ..] = bytes.trim_ascii_start()
    else {
        return Err(FormatError::new(
            "expected an image that starts with P1, P2, P4 or P5",
        ));
    };
    let mut reader = Reader { file: bytes, rest };
    let width = reader.number(usize::MAX, usize::MAX, "the image's width")?;
    let size = Size::new(
        width,
        reader.number(usize::MAX, usize::MAX, "the image's height")?,
    );
    Grid::check_size(size).map_err(FormatError::new)?;
    let white = match kind {
        b'1' | b'4' => 1,
        _ => reader
            .number(usize::MAX, 65_535, "the brightest value, up to 65535")?
            .max(1),
    };
    let mut image = Image {
        kind,
        size,
        white,
        pixels: reader,
    };
    if matches!(kind, b'4' | b'5') {
        image.find_raster()?;
    }

    let mut has_grey = false;
    if kind != b'4' {
        image.each_pixel(|_, _, value| {
            has_grey |= value != 0 && value != white;
            Ok(())
        })?;
    }
    let mut drawing = Drawing::new(size, Frame::Board, move |canvas| {
        image.each_pixel(|row, column, value| {
            canvas.put(row, column, State::from_alive(2 * value > white))
        })
    });
    drawing.assumption = has_grey.then_some(Assumption::GreyThreshold);
    Ok(drawing)
}

impl Image<'_> {
    fn row_bytes(&self) -> usize {
        match self.kind {
            b'4' => self.size.width.div_ceil(8),
            _ => self.size.width * if self.white > 255 { 2 } else { 1 },
        }
    }

    /// One blank ends the header. Any more would be pixels, unless the length shows that it is a
    /// CRLF.
    fn find_raster(&mut self) -> Result<(), FormatError> {
        let needed = self.row_bytes() * self.size.height;
        let raster = match self.pixels.rest {
            [b'\r', b'\n', raster @ ..] if raster.len() >= needed => raster,
            [blank, raster @ ..] if blank.is_ascii_whitespace() => raster,
            _ => return Err(self.pixels.unexpected("a line break, then the pixels")),
        };
        if raster
            .get(needed..)
            .is_none_or(|extra| !extra.trim_ascii().is_empty())
        {
            let size = self.size;
            let found = raster.len();
            let problem = format!(
                "expected {needed} bytes of pixels for {size}, found {found}; save the image again"
            );
            return Err(FormatError::new(problem));
        }
        self.pixels.rest = raster;
        Ok(())
    }

    fn each_pixel(
        &self,
        mut visit: impl FnMut(usize, usize, usize) -> Result<(), FormatError>,
    ) -> Result<(), FormatError> {
        let mut text = self.pixels.clone();
        let expected = format!("{} pixels from 0 to {}", self.size, self.white);
        let row_bytes = self.row_bytes();
        let byte =
            |row: usize, offset: usize| usize::from(self.pixels.rest[row * row_bytes + offset]);
        for at in self.size.positions() {
            let row = at.row;
            let column = at.column;
            let value = match self.kind {
                b'1' => text.number(1, 1, &expected)?,
                b'2' => text.number(usize::MAX, self.white, &expected)?,
                b'4' => byte(row, column / 8) >> (7 - column % 8) & 1,
                _ if self.white > 255 => byte(row, 2 * column) << 8 | byte(row, 2 * column + 1),
                _ => byte(row, column),
            };
            visit(row, column, value)?;
        }
        text.skip_blanks_and_comments();
        if matches!(self.kind, b'1' | b'2') && !text.rest.is_empty() {
            return Err(
                text.unexpected(&format!("the end of the image after {} pixels", self.size))
            );
        }
        Ok(())
    }
}

pub(super) fn write_pbm(out: &mut dyn Write, grid: &Grid) -> io::Result<()> {
    write!(out, "P4\n{} {}\n", grid.width(), grid.height())?;
    let pack = |eight: &[State]| {
        (0..8)
            .zip(eight)
            .map(|(bit, state)| u8::from(state.is_alive()) << (7 - bit))
            .sum::<u8>()
    };
    grid.rows()
        .try_for_each(|row| out.write_all(&row.chunks(8).map(pack).collect::<Vec<u8>>()))
}

pub(super) fn write_pgm(out: &mut dyn Write, grid: &Grid) -> io::Result<()> {
    write!(out, "P5\n{} {}\n255\n", grid.width(), grid.height())?;
    let shade = |state: &State| if state.is_alive() { 255 } else { 0 };
    grid.rows()
        .try_for_each(|row| out.write_all(&row.iter().map(shade).collect::<Vec<u8>>()))
}
