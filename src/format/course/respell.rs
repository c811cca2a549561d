//! The spellings that are not one of the basic symbols, and rewriting a row in those.

use super::row::{is_separator, is_symbol};
use crate::format::text::raw_lines;

/// What they become. Few files use these, so a mix with another spelling is still refused.
const LIVE: u8 = b'@';
const DEAD: u8 = b'_';

/// Cells that need a separator between them, in either case.
const WORDS: [(&str, u8); 7] = [
    ("true", LIVE),
    ("false", DEAD),
    ("t", LIVE),
    ("f", DEAD),
    ("alive", LIVE),
    ("live", LIVE),
    ("dead", DEAD),
];

/// Cells that can touch.
const CHARACTERS: [(&str, u8); 2] = [
    ("+█▉▇▓■▪◼◾▣●•⬤◆★☺☻🟥🟧🟨🟩🟦🟪🟫🔴🟢🔵🔳", LIVE),
    ("░▒□▫◻◽▢○◯◦◇☆·∙⋅⬜⚪🔲", DEAD),
];

/// Live beside white, and dead beside a colour.
const BLACK: [char; 2] = ['⬛', '⚫'];
const WHITE: [char; 2] = ['⬜', '⚪'];

/// Only asks for the character before it to be drawn as an emoji.
pub(in crate::format) const AS_EMOJI: char = '\u{fe0f}';

/// Rewrites the rows of one text.
pub(in crate::format) struct Respeller {
    black: u8,
}

pub(super) struct Respelled {
    pub text: Vec<u8>,
    /// How many were rewritten.
    pub lines: usize,
}

/// With every line and column where it was. `None` if no line is a row in another spelling.
pub(super) fn text(bytes: &[u8]) -> Option<Respelled> {
    let respeller = Respeller::new(bytes);
    let needs_work = |line: &[u8]| respeller.row(line).is_some();
    if !raw_lines(bytes).any(|line| needs_work(line.bytes)) {
        return None;
    }
    let mut respelled = Respelled {
        text: Vec::new(),
        lines: 0,
    };
    for line in raw_lines(bytes) {
        let row = respeller.row(line.bytes);
        respelled.lines += usize::from(row.is_some());
        let row = row.or_else(|| respeller.damaged_row(line.bytes));
        respelled.text.extend(row.as_deref().unwrap_or(line.bytes));
        respelled.text.push(b'\n');
    }
    Some(respelled)
}

impl Respeller {
    pub fn new(text: &[u8]) -> Respeller {
        let black = if has_any(text, &WHITE) { LIVE } else { DEAD };
        Respeller { black }
    }

    /// Whether the text is black on white, which on a dark terminal means the opposite.
    pub fn could_be_inverted(text: &[u8]) -> bool {
        has_any(text, &BLACK) && has_any(text, &WHITE)
    }

    /// `None` unless the line is nothing but cells, and some are in another spelling.
    pub fn row(&self, line: &[u8]) -> Option<Vec<u8>> {
        // Alone, `1.` is two basic cells.
        if line.trim_ascii().len() <= 2 && line.iter().all(|&byte| byte == b' ' || is_symbol(byte))
        {
            return None;
        }
        let mut row = Vec::with_capacity(line.len());
        for (word, separator) in words(line) {
            self.push_cells(str::from_utf8(word).ok()?, &mut row)?;
            row.extend(separator);
        }
        (row != line).then_some(row)
    }

    /// A line that is half cells of another spelling, with a `?` for each that is none. Left as it
    /// was, a damaged first row would be skipped as a title.
    fn damaged_row(&self, line: &[u8]) -> Option<Vec<u8>> {
        let mut row = Vec::new();
        for (word, separator) in words(line) {
            let word = String::from_utf8_lossy(word);
            let end = row.len() + word.chars().count();
            if word.is_ascii() && !word.contains('+') {
                row.extend(whole_word(&word).or(word.bytes().next().map(|_| b'?')));
            } else {
                row.extend(
                    word.chars()
                        .map(|character| self.cell(character).unwrap_or(b'?')),
                );
            }
            row.resize(end, b' ');
            row.extend(separator);
        }
        let count = |marks: &[u8]| row.iter().filter(|byte| marks.contains(byte)).count();
        let cells = count(&[LIVE, DEAD]);
        (cells > 0 && cells >= count(b"?")).then_some(row)
    }

    fn push_cells(&self, word: &str, row: &mut Vec<u8>) -> Option<()> {
        if let Some(cell) = whole_word(word) {
            row.push(cell);
            row.resize(row.len() + word.len() - 1, b' ');
            return Some(());
        }
        if word.bytes().all(is_symbol) {
            row.extend(word.bytes());
            return Some(());
        }
        for character in word.chars().filter(|&character| character != AS_EMOJI) {
            row.push(self.cell(character)?);
        }
        Some(())
    }

    pub fn cell(&self, character: char) -> Option<u8> {
        if BLACK.contains(&character) {
            return Some(self.black);
        }
        let basic = u8::try_from(character).ok().filter(|&byte| is_symbol(byte));
        let mut table = CHARACTERS.iter();
        basic.or_else(|| Some(table.find(|(all, _)| all.contains(character))?.1))
    }
}

/// Each word, which may be empty, with the separator after it.
fn words(line: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let pieces = line.split_inclusive(|&byte| is_separator(byte));
    pieces.map(|piece| {
        let has_separator = piece.last().is_some_and(|&byte| is_separator(byte));
        piece.split_at(piece.len() - usize::from(has_separator))
    })
}

pub(in crate::format) fn whole_word(word: &str) -> Option<u8> {
    if word.starts_with("0.") || word.starts_with("1.") {
        return match word.parse::<f64>() {
            Ok(0.0) => Some(DEAD),
            Ok(1.0) => Some(LIVE),
            _ => None,
        };
    }
    let known = WORDS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word));
    known.map(|&(_, cell)| cell)
}

fn has_any(text: &[u8], characters: &[char]) -> bool {
    let has = |character: &char| memchr::memmem::find(text, character.to_string().as_bytes());
    characters.iter().any(|character| has(character).is_some())
}
