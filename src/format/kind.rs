//! The formats that are read.

use crate::life::Named;

/// A format that a [`Reader`](crate::Reader) can read. `docs/formats.md` has the rules of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of `X` and `O`, in the many spellings that courses use.
    Grid,
    /// The size, the generations, and then the position of each live cell.
    Coordinates,
    /// Run-length encoding, as Golly and LifeWiki use it.
    Rle,
    /// LifeWiki's plain text.
    Cells,
    /// Life 1.05.
    Life105,
    /// Life 1.06.
    Life106,
    /// A black and white image.
    Pbm,
    /// A grey image.
    Pgm,
    /// A colour image that has only black and white.
    Ppm,
    /// The row and column of each live cell, and nothing else. It needs a size.
    Pairs,
}

impl Named for Format {
    const ALL: &[Format] = &[
        Format::Grid,
        Format::Coordinates,
        Format::Rle,
        Format::Cells,
        Format::Life105,
        Format::Life106,
        Format::Pbm,
        Format::Pgm,
        Format::Ppm,
        Format::Pairs,
    ];

    fn name(self) -> &'static str {
        match self {
            Format::Grid => "grid",
            Format::Coordinates => "coordinates",
            Format::Rle => "rle",
            Format::Cells => "cells",
            Format::Life105 => "life105",
            Format::Life106 => "life106",
            Format::Pbm => "pbm",
            Format::Pgm => "pgm",
            Format::Ppm => "ppm",
            Format::Pairs => "pairs",
        }
    }
}
