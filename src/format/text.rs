//! Helpers for all text formats: encodings, line ends, numbers, and errors that point at a place.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::error::{FormatError, Place};
use crate::words::{as_text, clipped};

const NOT_BOARDS: [(&[u8], &str); 13] = [
    (b"\x1f\x8b", "a compressed file (gzip); unpack it first"),
    (b"BZh9", "a compressed file (bzip2); unpack it first"),
    (b"\xfd7zXZ", "a compressed file (xz); unpack it first"),
    (
        b"\x28\xb5\x2f\xfd",
        "a compressed file (zstd); unpack it first",
    ),
    (b"7z\xbc\xaf", "a compressed file (7z); unpack it first"),
    (
        b"PK\x03\x04",
        "a compressed file (zip, or an Office document); unpack it, or save it as text",
    ),
    (b"\x89PNG", "a PNG image; convert it to PBM or PGM"),
    (b"GIF8", "a GIF image; convert it to PBM or PGM"),
    (b"\xff\xd8\xff", "a JPEG image; convert it to PBM or PGM"),
    (b"%PDF", "a PDF; copy the grid into a text file"),
    (b"{\\rtf", "rich text (RTF); save it as plain text"),
    (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32 text; save it as UTF-8"),
];

/// Decodes UTF-8, or UTF-16 that has a byte-order mark. An invalid byte becomes U+FFFD, which does no
/// harm inside a comment.
pub(crate) fn decode(bytes: Vec<u8>) -> Result<String, FormatError> {
    let mut kinds = NOT_BOARDS.iter();
    if let Some((_, what)) = kinds.find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(FormatError::new(format!("this is {what}")));
    }
    let mut text = match encoding_rs::UTF_8.decode(&bytes).0 {
        Cow::Owned(text) => text,
        // A copy would double the memory.
        Cow::Borrowed(_) => String::from_utf8(bytes).expect("it needed no change"),
    };
    if !text.is_ascii() {
        // Pasted text brings byte-order marks, zero-width spaces and no-break spaces.
        text.retain(|character| !matches!(character, '\u{feff}' | '\u{200b}'));
        if text.contains('\u{a0}') {
            text = text.replace('\u{a0}', " ");
        }
    }
    // DOS ends a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    Ok(text)
}

/// An error about the slice `at` of a text. `located_in` takes the whole text, and works out the line
/// and the column.
#[derive(Clone)]
pub(crate) struct TextError<'a> {
    pub at: &'a str,
    message: String,
}

impl<'a> TextError<'a> {
    pub fn new(at: &'a str, message: impl Into<String>) -> TextError<'a> {
        let message = message.into();
        TextError { at, message }
    }

    pub fn found(at: &'a str, expected: &str) -> TextError<'a> {
        if at.contains('\0') {
            return TextError::new(at, "found a NUL byte; save the file as UTF-8 text");
        }
        let found = as_text(&clipped(at.lines().next().unwrap_or(at), 24));
        TextError::new(at, format!("found '{found}'; expected {expected}"))
    }

    pub fn located_in(self, text: &str) -> FormatError {
        let so_far = before(self.at, text);
        let start = so_far.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        FormatError::new(self.message).at(Place {
            line: split_lines(&so_far[..start]).count() + 1,
            column: so_far[start..].chars().count() + 1,
        })
    }
}

/// A line, without its end.
#[derive(Clone, Copy)]
pub(super) struct TextLine<'a> {
    pub number: usize,
    pub bytes: &'a [u8],
}

impl<'a> TextLine<'a> {
    pub fn trimmed(self) -> &'a [u8] {
        self.bytes.trim_ascii_start()
    }

    pub fn indent(self) -> usize {
        self.bytes.len() - self.trimmed().len()
    }

    /// Returns an error that points at byte `offset` of this line.
    pub fn error(self, offset: usize, message: impl fmt::Display) -> FormatError {
        let starts_a_character = |byte: &&u8| *byte & 0xc0 != 0x80;
        let before = self.bytes[..offset].iter();
        let column = before.filter(starts_a_character).count() + 1;
        let line = self.number;
        FormatError::new(message).at(Place { line, column })
    }

    pub fn unexpected(self, offset: usize, expected: &str) -> FormatError {
        let found = excerpt(&self.bytes[offset..], 4).chars().next();
        let found = found.map_or("the end of the line".to_owned(), |character| {
            format!("{character:?}")
        });
        self.error(offset, format!("found {found}; expected {expected}"))
    }

    /// Returns each word with its offset. Spaces, tabs, commas, semicolons, double quotes and round
    /// brackets separate the words.
    pub fn words(self) -> impl Iterator<Item = (usize, &'a [u8])> + Clone {
        let words = self.bytes.split(|byte| b" \t,;\"()".contains(byte));
        let words = words.map(move |word| (place_of(word, self.bytes).start, word));
        words.filter(|(_, word)| !word.is_empty())
    }
}

/// An iterator over lines that end in LF, CRLF or CR. The lines are not collected, so a file with
/// millions of empty lines needs no extra memory.
#[derive(Clone)]
struct Lines<'a> {
    rest: &'a [u8],
    number: usize,
}

pub(super) fn lines(bytes: &[u8]) -> impl Iterator<Item = TextLine<'_>> + Clone {
    raw_lines(bytes).map(|line| TextLine {
        bytes: line.bytes.trim_ascii_end(),
        ..line
    })
}

/// Returns the lines of `text`, with their trailing white space.
pub(crate) fn split_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    raw_lines(text.as_bytes()).map(move |line| &text[place_of(line.bytes, text)])
}

fn raw_lines(bytes: &[u8]) -> Lines<'_> {
    Lines {
        rest: bytes,
        number: 0,
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = TextLine<'a>;

    fn next(&mut self) -> Option<TextLine<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let (line, rest) = self
            .rest
            .split_at(memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len()));
        self.rest = match rest {
            // CR CR LF is CRLF that has been converted to CRLF once more.
            [b'\r', b'\r', b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
            [] => rest,
        };
        self.number += 1;
        Some(TextLine {
            number: self.number,
            bytes: line,
        })
    }
}

pub(super) fn filled_lines(bytes: &[u8]) -> impl Iterator<Item = TextLine<'_>> + Clone {
    lines(bytes).filter(|line| !line.bytes.is_empty())
}

/// Returns an error that points at the end of the file.
pub(super) fn error_at_end(bytes: &[u8], message: &str) -> FormatError {
    match filled_lines(bytes).last() {
        Some(line) => line.error(line.bytes.len(), message),
        None => FormatError::new(message),
    }
}

/// Returns the byte range of `part` in `whole`. `part` must be a slice of `whole`.
pub(crate) fn place_of(part: impl AsRef<[u8]>, whole: impl AsRef<[u8]>) -> Range<usize> {
    let start = part.as_ref().as_ptr().addr() - whole.as_ref().as_ptr().addr();
    start..start + part.as_ref().len()
}

pub(crate) fn before<'a>(part: &str, whole: &'a str) -> &'a str {
    &whole[..place_of(part, whole).start]
}

pub(crate) fn after<'a>(part: &str, whole: &'a str) -> &'a str {
    &whole[place_of(part, whole).end..]
}

pub(crate) fn between<'a>(left: &str, right: &str, whole: &'a str) -> &'a str {
    &whole[place_of(left, whole).end..place_of(right, whole).start]
}

/// Returns `true` for a character that can stand between cells or numbers. Quotes, bars and brackets
/// come from spreadsheets and lists. Line ends count too, since a list's row can span lines.
pub(crate) fn is_separator(character: char) -> bool {
    matches!(
        character,
        ' ' | '\t' | '\n' | '\r' | ',' | ';' | '"' | '\'' | '|' | '[' | ']' | '{' | '}'
    )
}

/// Returns the line end that `text` uses.
pub(crate) fn line_end(text: &str) -> &'static str {
    match (text.contains('\r'), text.contains('\n')) {
        (true, true) => "\r\n",
        (true, false) => "\r",
        (false, _) => "\n",
    }
}

/// Returns the first `most` bytes as text.
pub(super) fn excerpt(bytes: &[u8], most: usize) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(most)]).into_owned()
}

pub(super) fn strip_prefix_any_case<'a>(bytes: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (head, rest) = bytes.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}

/// Parses a whole number with an optional sign. A number that is too large saturates, so that the
/// caller's limit refuses the number.
pub(crate) fn integer(word: &[u8]) -> Option<i64> {
    let (sign, digits) = match word {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let add = |value: i64, digit: &u8| {
        digit.is_ascii_digit().then(|| {
            value
                .saturating_mul(10)
                .saturating_add(i64::from(digit - b'0'))
        })
    };
    let value = digits.iter().try_fold(0, add)?;
    (!digits.is_empty()).then_some(sign * value)
}

/// Parses a count such as `1000000`, `1_000_000`, `1e6` or `2.5e6`.
pub(crate) fn parse_count(text: &str) -> Option<u64> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent
        .parse::<u32>()
        .ok()?
        .checked_sub(fraction.len().try_into().ok()?)?;
    format!("{whole}{fraction}")
        .parse::<u64>()
        .ok()?
        .checked_mul(10_u64.checked_pow(zeros)?)
}

/// Like `parse_count`, for a side of a board or a place on a board.
pub(crate) fn parse_usize(text: &str) -> Option<usize> {
    parse_count(text)?.try_into().ok()
}
