//! Reading a board in any format.

use std::fs::File;
use std::io::{self, Read};
use std::mem;
use std::path::Path;

use super::course::blanks;
use super::{Drawing, Format, FormatError, Snapshot};
use super::{cells, coordinates, course, detect, lif, pairs, pnm, rle, text};
use crate::life::{Grid, Rule, Size};

/// Enough for a 4096x4096 grid with `, ` between its cells, saved as UTF-16.
pub(crate) const MOST_FILE_BYTES: usize = 128 << 20;

/// Reads a board in any [`Format`]. The format is recognised from the content.
///
/// ```
/// use threadlife::Reader;
///
/// let course_file = Reader::new().parse("0 1 0\n0 1 0\n0 1 0\n25\n")?;
/// assert_eq!(course_file.grid.to_string(), "OXO\nOXO\nOXO");
/// assert_eq!(course_file.generations_to_run, Some(25));
///
/// let pattern = Reader::new().size(5, 1).parse("3o!")?;
/// assert_eq!(pattern.grid.to_string(), "OXXXO");
/// # Ok::<(), threadlife::FormatError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(crate) size: Option<Size>,
    pub(crate) format: Option<Format>,
    pub(crate) rule: Option<Rule>,
}

impl Reader {
    /// Returns a reader that takes every setting from the file.
    pub fn new() -> Reader {
        Reader::default()
    }

    /// Centres the file's cells on a board of this size. Without a size, a board keeps its own size,
    /// and a pattern gets room around it.
    pub fn size(mut self, width: usize, height: usize) -> Reader {
        self.size = Some(Size::new(width, height));
        self
    }

    /// Reads this format, whatever the file looks like.
    pub fn format(mut self, format: Format) -> Reader {
        self.format = Some(format);
        self
    }

    /// Replaces the file's rule, even if the file's rule is not supported.
    pub fn rule(mut self, rule: Rule) -> Reader {
        self.rule = Some(rule);
        self
    }

    /// Reads a file of up to 128 MiB.
    ///
    /// # Errors
    /// Fails if the file cannot be read, and for the same reasons as [`parse`](Reader::parse).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Snapshot, FormatError> {
        let path = path.as_ref();
        self.read(read_file(path)?, &extension(path))
    }

    /// Reads the content of a file.
    ///
    /// # Errors
    /// Fails if the content is damaged or ambiguous, or if its board is too large.
    pub fn parse(&self, content: impl AsRef<[u8]>) -> Result<Snapshot, FormatError> {
        self.read(content.as_ref().to_vec(), "")
    }

    fn read(&self, mut bytes: Vec<u8>, extension: &str) -> Result<Snapshot, FormatError> {
        self.paint(&self.measure(&mut bytes, extension)?)
    }

    /// Checks a file and finds its size, without allocating a board. `bytes` is decoded in place, since
    /// a copy would double the memory. `extension` matters only when the content fits two formats.
    pub(crate) fn measure<'a>(
        &self,
        bytes: &'a mut Vec<u8>,
        extension: &str,
    ) -> Result<Drawing<'a>, FormatError> {
        if let Some(size) = self.size {
            Grid::check_size(size).map_err(FormatError::new)?;
        }
        if self.takes_as_binary(bytes) {
            return pnm::parse(bytes);
        }
        let (format, text) = self.decode(mem::take(bytes), extension)?;
        *bytes = match format {
            Format::Grid => blanks::fill_in(&text, self.size)?.unwrap_or(text),
            _ => text,
        }
        .into_bytes();
        let text = str::from_utf8(bytes).expect("it has been decoded");
        match format {
            Format::Grid => course::parse(text, self.size),
            Format::Pairs => pairs::parse(text, self.size),
            Format::Coordinates => coordinates::parse(text),
            Format::Rle => rle::parse(bytes),
            Format::Cells => cells::parse(bytes),
            Format::Life105 => lif::parse_105(bytes),
            Format::Life106 => lif::parse_106(bytes),
            Format::Pbm | Format::Pgm | Format::Ppm => pnm::parse(bytes),
        }
    }

    pub(crate) fn takes_as_binary(&self, bytes: &[u8]) -> bool {
        let images = [Format::Pbm, Format::Pgm, Format::Ppm];
        pnm::is_binary(bytes) && self.format.is_none_or(|format| images.contains(&format))
    }

    /// Returns the format and the text of a file that is not binary.
    pub(crate) fn decode(
        &self,
        bytes: Vec<u8>,
        extension: &str,
    ) -> Result<(Format, String), FormatError> {
        let text = text::decode(bytes)?;
        if text.trim().is_empty() {
            let problem = "the file is empty; expected a board, such as rows of X and O";
            return Err(FormatError::new(problem));
        }
        let format = match self.format {
            Some(format) => format,
            None => detect::detect(&text, extension, self.size)?,
        };
        Ok((format, text))
    }

    /// Returns the size of the board that `paint` will make.
    pub(crate) fn size_of(&self, drawing: &Drawing) -> Size {
        self.size.unwrap_or(drawing.size())
    }

    pub(crate) fn paint(&self, drawing: &Drawing) -> Result<Snapshot, FormatError> {
        let rule = match self.rule {
            Some(rule) => rule,
            None => drawing.rule.clone().transpose()?.unwrap_or_default(),
        };
        Ok(Snapshot {
            grid: drawing.paint(self.size_of(drawing))?,
            rule,
            edges: drawing.edges.unwrap_or_default(),
            generation: drawing.generation,
            generations_to_run: drawing.count,
        })
    }
}

/// Returns the file's extension in lower case, or an empty string.
pub(crate) fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, FormatError> {
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    if length > MOST_FILE_BYTES as u64 {
        return Err(too_large());
    }
    read_stream(file, Vec::with_capacity(length as usize))
}

/// Reads all of `source` into `bytes`. Fails if `source` has more than `MOST_FILE_BYTES`.
pub(crate) fn read_stream(source: impl Read, mut bytes: Vec<u8>) -> Result<Vec<u8>, FormatError> {
    let mut source = source.take(MOST_FILE_BYTES as u64);
    source.read_to_end(&mut bytes).map_err(unreadable)?;
    if source.limit() == 0 && source.into_inner().read(&mut [0]).map_err(unreadable)? > 0 {
        return Err(too_large());
    }
    Ok(bytes)
}

fn unreadable(cause: io::Error) -> FormatError {
    match cause.kind() {
        io::ErrorKind::NotFound => FormatError::new("no such file; check the name and the folder"),
        _ => FormatError::new(format!("cannot read it ({cause}); give a readable file")),
    }
}

fn too_large() -> FormatError {
    let limit = MOST_FILE_BYTES >> 20;
    FormatError::new(format!(
        "the file is too large: the limit is {limit} MiB; use RLE or PBM"
    ))
}
