//! Reading PBM, PGM and PPM.

#[cfg(feature = "cli")]
use std::ops::Range;

use crate::format::drawing::{Drawing, Frame};
#[cfg(feature = "cli")]
use crate::format::text::place_of;
use crate::format::text::{integer, lines};
use crate::format::{FormatError, Note, saved_game};
use crate::life::{Grid, Size, State};

pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'4'..=b'6', next, ..] if next.is_ascii_whitespace() || *next == b'#')
}

#[cfg(feature = "cli")]
pub(crate) fn is_image(bytes: &[u8]) -> bool {
    is_binary(bytes) || matches!(bytes, [b'P', b'1'..=b'3', b'\n' | b'\r', ..])
}

#[derive(Clone)]
struct Cursor<'a> {
    file: &'a [u8],
    rest: &'a [u8],
}

impl Cursor<'_> {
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
        let bytes = self.rest.iter().take(most_digits);
        let length = bytes.take_while(|byte| byte.is_ascii_digit()).count();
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
    pixels: Cursor<'a>,
}

/// Reads an image's header. `start` is the part of `file` that begins with the image.
fn read_header<'a>(file: &'a [u8], start: &'a [u8]) -> Result<Image<'a>, FormatError> {
    let &[b'P', kind @ b'1'..=b'6', ref rest @ ..] = start.trim_ascii_start() else {
        return Err(FormatError::new(
            "expected an image that starts with P1 to P6",
        ));
    };
    let mut reader = Cursor { file, rest };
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
    if kind >= b'4' {
        image.find_raster()?;
    }
    Ok(image)
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Drawing<'_>, FormatError> {
    match parse_next(bytes, bytes)? {
        (drawing, []) => Ok(drawing),
        _ => Err(FormatError::new(
            "it holds several images, and a start is one board; split it, as pamsplit does",
        )),
    }
}

/// Reads the image at `start`. Also returns the rest of `file`, which may hold more images.
pub(crate) fn parse_next<'a>(
    file: &'a [u8],
    start: &'a [u8],
) -> Result<(Drawing<'a>, &'a [u8]), FormatError> {
    let image = read_header(file, start)?;
    let white = image.white;
    let mut has_grey = false;
    let rest = image.each_pixel(|_, _, value| {
        has_grey |= value != 0 && value != white;
        Ok(())
    })?;
    let header = &start[..start.len() - image.pixels.rest.len()];
    let mut drawing = Drawing::new(image.size, Frame::Board, move |canvas| {
        let put =
            |row, column, value| canvas.put(row, column, State::from_alive(2 * value > white));
        image.each_pixel(put).map(drop)
    });
    if has_grey {
        drawing.notes.push(Note::GreyThreshold);
    }
    for comment in lines(header).filter_map(|line| line.bytes.strip_prefix(b"#")) {
        drawing.add_comment(comment);
    }
    // Ignore the size in the comment, since a program that crops an image may keep the old comment.
    saved_game::apply(&mut drawing)?;
    Ok((drawing, rest))
}

/// Returns `true` if `rest` is empty, or begins with another image.
fn is_end_of_image(rest: &[u8]) -> bool {
    matches!(rest.trim_ascii_start(), [] | [b'P', b'1'..=b'6', ..])
}

/// The places of an image's pixels in its file, and the bytes for a live and a dead pixel.
#[cfg(feature = "cli")]
pub(crate) enum Pixels {
    Packed(Range<usize>),
    Apart {
        /// The byte range of each value. Each pixel has `channels` values.
        places: Vec<Range<usize>>,
        channels: usize,
        live: Vec<u8>,
        dead: Vec<u8>,
    },
}

/// Returns the byte ranges of an image's width and height.
#[cfg(feature = "cli")]
pub(crate) fn sides(bytes: &[u8]) -> [Range<usize>; 2] {
    let rest = &bytes.trim_ascii_start()[2..];
    let mut reader = Cursor { file: bytes, rest };
    [(); 2].map(|()| {
        reader.skip_blanks_and_comments();
        let digits = reader.rest.iter().take_while(|it| it.is_ascii_digit());
        let (number, rest) = reader.rest.split_at(digits.count());
        reader.rest = rest;
        place_of(number, bytes)
    })
}

#[cfg(feature = "cli")]
pub(crate) fn pixels(bytes: &[u8]) -> Result<Pixels, FormatError> {
    let image = read_header(bytes, bytes)?;
    let first = place_of(image.pixels.rest, bytes).start;
    let end = first + image.row_bytes() * image.size.height;
    let channels = image.channels();
    let mut places = Vec::new();
    let (live, dead) = match image.kind {
        b'4' => return Ok(Pixels::Packed(first..end)),
        b'5' | b'6' => {
            let length = if image.white > 255 { 2 } else { 1 };
            let starts = (first..end).step_by(length);
            places.extend(starts.map(|start| start..start + length));
            let white = (image.white as u16).to_be_bytes();
            (white[2 - length..].to_vec(), vec![0; length])
        }
        _ => {
            let mut text = image.pixels.clone();
            let most_digits = if image.kind == b'1' { 1 } else { usize::MAX };
            for _ in 0..channels * image.size.cells() {
                text.skip_blanks_and_comments();
                let start = place_of(text.rest, bytes).start;
                text.number(most_digits, image.white, "a pixel")?;
                places.push(start..place_of(text.rest, bytes).start);
            }
            (image.white.to_string().into_bytes(), b"0".to_vec())
        }
    };
    Ok(Pixels::Apart {
        places,
        channels,
        live,
        dead,
    })
}

impl<'a> Image<'a> {
    fn channels(&self) -> usize {
        if matches!(self.kind, b'3' | b'6') {
            3
        } else {
            1
        }
    }

    fn row_bytes(&self) -> usize {
        match self.kind {
            b'4' => self.size.width.div_ceil(8),
            _ => self.channels() * self.size.width * if self.white > 255 { 2 } else { 1 },
        }
    }

    /// Finds where the binary pixels begin. One byte of white space ends the header, and any further
    /// bytes are pixels. A CRLF counts as that one byte, if enough bytes follow the CRLF.
    fn find_raster(&mut self) -> Result<(), FormatError> {
        let needed = self.row_bytes() * self.size.height;
        let is_whole = |raster: &&[u8]| raster.get(needed..).is_some_and(is_end_of_image);
        let rest = self.pixels.rest;
        let usual = after_blank(rest, needed);
        // A comment may follow the last number. Some programs then write the blank as well.
        let comment = Some(rest.trim_ascii_start()).filter(|text| text.starts_with(b"#"));
        let line_end = comment.and_then(|text| Some(&text[memchr::memchr2(b'\n', b'\r', text)?..]));
        let commented = line_end.and_then(|end| after_blank(end, needed));
        let spaced = commented
            .and_then(|rest| after_blank(rest, needed))
            .filter(|raster| raster.len() == needed);
        let Some(raster) = [usual, spaced, commented]
            .into_iter()
            .flatten()
            .find(is_whole)
        else {
            let Some(found) = usual.or(commented).map(<[u8]>::len) else {
                return Err(self.pixels.unexpected("a line break, then the pixels"));
            };
            let problem = format!(
                "expected {needed} bytes of pixels for {}, found {found}",
                self.size
            );
            return Err(FormatError::new(format!("{problem}; save the image again")));
        };
        self.pixels.rest = raster;
        Ok(())
    }

    /// Calls `visit(row, column, value)` for each pixel, and returns the rest of the file.
    fn each_pixel(
        &self,
        mut visit: impl FnMut(usize, usize, usize) -> Result<(), FormatError>,
    ) -> Result<&'a [u8], FormatError> {
        let mut text = self.pixels.clone();
        let expected = format!("{} pixels from 0 to {}", self.size, self.white);
        let row_bytes = self.row_bytes();
        let byte =
            |row: usize, offset: usize| usize::from(self.pixels.rest[row * row_bytes + offset]);
        for at in self.size.positions() {
            let row = at.row;
            let column = at.column;
            let mut sample = |column: usize| match self.kind {
                b'1' => text.number(1, 1, &expected),
                b'2' | b'3' => text.number(usize::MAX, self.white, &expected),
                b'4' => Ok(byte(row, column / 8) >> (7 - column % 8) & 1),
                _ if self.white > 255 => Ok(byte(row, 2 * column) << 8 | byte(row, 2 * column + 1)),
                _ => Ok(byte(row, column)),
            };
            let first = self.channels() * column;
            let value = sample(first)?;
            for channel in 1..self.channels() {
                if sample(first + channel)? != value || (value != 0 && value != self.white) {
                    let problem =
                        format!("this is a colour image (PPM): pixel {at} is not black or white");
                    return Err(FormatError::new(format!(
                        "{problem}; convert it to PBM or PGM"
                    )));
                }
            }
            visit(row, column, value)?;
        }
        if self.kind >= b'4' {
            text.rest = &text.rest[row_bytes * self.size.height..];
        }
        text.skip_blanks_and_comments();
        if !is_end_of_image(text.rest) {
            return Err(
                text.unexpected(&format!("the end of the image after {} pixels", self.size))
            );
        }
        Ok(text.rest)
    }
}

fn after_blank(text: &[u8], needed: usize) -> Option<&[u8]> {
    match text {
        [b'\r', b'\n', raster @ ..] if raster.len() >= needed => Some(raster),
        [blank, raster @ ..] if blank.is_ascii_whitespace() => Some(raster),
        _ => None,
    }
}
