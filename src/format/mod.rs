//! Boards as bytes: one file for each format, and the built-in patterns. `docs/formats.md` has the rules.
//!
//! Reading has two steps. `parse` measures a file and gives a [`Drawing`]; only once its size has passed
//! the limits is a board allocated and painted.

mod answer;
mod cells;
mod coordinates;
mod course;
mod detect;
mod drawing;
mod lif;
mod output;
pub(crate) mod panels;
pub(crate) mod patterns;
pub(crate) mod picture;
mod pnm;
mod rle;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;

pub(crate) use answer::Answer;
pub(crate) use drawing::{Assumption, Drawing};
pub(crate) use output::{OutputFormat, Snapshot};
pub(crate) use text::parse_count;

/// Enough for a 4096x4096 grid with `, ` between its cells, saved as UTF-16.
pub(crate) const MOST_FILE_BYTES: usize = 128 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[value(alias = "txt", alias = "course")]
    Grid,
    #[value(alias = "coords")]
    Coordinates,
    Rle,
    Cells,
    Life105,
    Life106,
    Pbm,
    Pgm,
}

/// `bytes` is decoded in place, since a copy would double the memory. `extension` only breaks a tie.
pub(crate) fn parse<'a>(
    bytes: &'a mut Vec<u8>,
    forced: Option<Format>,
    extension: &str,
) -> Result<Drawing<'a>, FormatError> {
    if !pnm::is_binary(bytes) {
        text::decode(bytes)?;
    }
    let bytes = &*bytes;
    match forced.map_or_else(|| detect::detect(bytes, extension), Ok)? {
        Format::Grid => course::parse(text::lines(bytes)),
        Format::Coordinates => coordinates::parse(bytes),
        Format::Rle => rle::parse(bytes),
        Format::Cells => cells::parse(bytes),
        Format::Life105 => lif::parse_105(bytes),
        Format::Life106 => lif::parse_106(bytes),
        Format::Pbm | Format::Pgm => pnm::parse(bytes),
    }
}

/// What is wrong with a file. The caller adds its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FormatError {
    /// Line and column, from 1.
    place: Option<(usize, usize)>,
    message: String,
}

impl FormatError {
    fn new(message: impl fmt::Display) -> FormatError {
        FormatError {
            place: None,
            message: message.to_string(),
        }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}
