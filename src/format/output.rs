//! The formats that a board can be saved in, and the limits of each format.

use std::io::{self, Write};

use super::{MOST_FILE_BYTES, Snapshot, cells, picture, pnm, rle};
use crate::life::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutputFormat {
    Txt,
    Rle,
    Cells,
    Pgm,
    Pbm,
    Png,
    Gif,
}

impl OutputFormat {
    pub const BY_EXTENSION: [(&str, OutputFormat); 7] = [
        ("txt", OutputFormat::Txt),
        ("rle", OutputFormat::Rle),
        ("cells", OutputFormat::Cells),
        ("pgm", OutputFormat::Pgm),
        ("pbm", OutputFormat::Pbm),
        ("png", OutputFormat::Png),
        ("gif", OutputFormat::Gif),
    ];

    pub fn check_holds_mutants(self) -> Result<(), String> {
        match self {
            OutputFormat::Txt | OutputFormat::Png | OutputFormat::Gif => Ok(()),
            _ => Err("this format cannot hold mutants; use .txt".to_owned()),
        }
    }

    /// Refuses a board whose file would be too large to read back.
    pub fn check_size(self, size: Size) -> Result<(), String> {
        use OutputFormat::*;
        let header = 200;
        match self {
            Txt | Cells | Pgm if size.cells() + size.height + header > MOST_FILE_BYTES => {
                Err(format!(
                    "a {size} board would make a file past the {} MiB limit for reading it back; \
                     use .pbm or .rle",
                    MOST_FILE_BYTES >> 20
                ))
            }
            Gif => picture::check_animation(size, 1),
            _ => Ok(()),
        }
    }

    pub fn write(self, out: &mut dyn Write, snapshot: &Snapshot) -> io::Result<()> {
        let grid = &snapshot.grid;
        if !grid.is_plain() {
            self.check_holds_mutants().map_err(io::Error::other)?;
        }
        self.check_size(grid.size()).map_err(io::Error::other)?;
        match self {
            OutputFormat::Txt => writeln!(out, "{grid}"),
            OutputFormat::Rle => rle::write(out, snapshot, ""),
            OutputFormat::Cells => cells::write(out, snapshot),
            OutputFormat::Pgm => pnm::write_pgm(out, snapshot),
            OutputFormat::Pbm => pnm::write_pbm(out, snapshot),
            OutputFormat::Png => picture::write_png(out, grid),
            OutputFormat::Gif => {
                let mut animation = picture::Animation::new(out, grid.size())?;
                animation.add(grid)?;
                animation.finish().map(drop)
            }
        }
    }
}
