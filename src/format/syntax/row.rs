//! One line of a grid: cutting the line into cells, and telling rows from other lines.

use super::damage;
use super::spelling::{self, AS_EMOJI, Spelling};
use crate::format::text::{TextError, between, integer, is_separator, parse_count, split_lines};

pub(crate) const A_CELL: &str =
    "a cell, such as X, *, #, @ or 1 for live, and O, 0, ., - or _ for dead";

pub(crate) fn is_blank(line: &str) -> bool {
    line.chars().all(is_separator)
}

pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    split_lines(text).filter(|line| !is_blank(line))
}

/// A line that has only cells. Either all the cells touch, or the same separator stands between them
/// all.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub line: &'a str,
    pub width: usize,
    pub cells_touch: bool,
    /// The number of empty spreadsheet columns to the left of the row.
    pub indent: usize,
    pub spelling: Spelling,
}

impl<'a> Row<'a> {
    pub fn parse(line: &'a str) -> Result<Row<'a>, TextError<'a>> {
        let cells = tokens(line);
        let mut row = Row {
            line,
            width: 0,
            cells_touch: cells.cut == Cut::Characters,
            indent: between(&line[..0], cells.rest, line)
                .matches([',', ';'])
                .count(),
            spelling: Spelling::default(),
        };
        if let Some(spelling) = cells.as_bytes().and_then(Spelling::of_basic_cells) {
            row.spelling = spelling;
            row.width = cells.rest.len();
        } else {
            for cell in cells.clone() {
                let symbol = spelling::symbol(cell).ok_or_else(|| no_cell(cell))?;
                row.spelling.add(symbol);
                row.width += 1;
            }
        }
        if row.width == 0 {
            return Err(TextError::new(line, "this row has no cells"));
        }
        if !row.cells_touch {
            check_gaps(cells, line)?;
        }
        Ok(row)
    }

    /// Returns `true` if `self` and `other` could be rows of the same grid.
    pub fn is_like(&self, other: &Row) -> bool {
        let same_style = self.cells_touch == other.cells_touch || self.width == 1;
        self.width == other.width && self.indent == other.indent && same_style
    }
}

fn no_cell(written: &str) -> TextError<'_> {
    let expected = match damage::uncorrected(written) {
        Some(_) => {
            "cells, which a word processor may have corrected; type them again in a plain editor"
        }
        None => A_CELL,
    };
    TextError::found(written, expected)
}

/// Checks that the same separator stands between all the cells. A different separator may end a row, as
/// in `0 1; 1 0`, or hide an empty field.
fn check_gaps<'a>(cells: Tokens<'a>, line: &'a str) -> Result<(), TextError<'a>> {
    let mut usual = None;
    for (left, right) in cells.clone().zip(cells.skip(1)) {
        let gap = between(left, right, line);
        let separator = gap.trim_matches([' ', '\t', '\n', '\r', '"', '\'']);
        let is_between_boxes = separator == "][" || separator == "] [";
        if (separator.len() > 1 && !is_between_boxes) || gap.starts_with("\t\t") {
            return Err(TextError::new(&gap[1..], empty_field()));
        }
        if *usual.get_or_insert(separator) != separator {
            let problem = "the separator changes here; use one kind, and give each row a line";
            return Err(TextError::new(gap, problem));
        }
    }
    Ok(())
}

pub(crate) fn empty_field() -> String {
    format!("an empty field; expected {A_CELL}")
}

/// The pieces of a line that should each be a cell.
#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    rest: &'a str,
    cut: Cut,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    Characters,
    Words,
    /// A comma between digits is a decimal point, as in `0,0;1,0`.
    DecimalWords,
}

pub(crate) fn tokens(line: &str) -> Tokens<'_> {
    let rest = without_comment(line).trim_matches(is_separator);
    // `1.` is two cells that touch, and `1.0` is one.
    let is_one_word = rest.len() > 2 && spelling::symbol(rest).is_some();
    let cut = if !has_separator(rest) && !is_one_word {
        Cut::Characters
    } else if rest.contains(',') && has_other_separator(rest) {
        Cut::DecimalWords
    } else {
        Cut::Words
    };
    Tokens { rest, cut }
}

/// Cuts `line` at its separators only, so cells that touch stay together as one word.
pub(crate) fn words(line: &str) -> Tokens<'_> {
    let cut = Cut::Words;
    Tokens { rest: line, cut }
}

/// Cuts `line` into single characters, and leaves out the separators.
pub(crate) fn characters(line: &str) -> Tokens<'_> {
    let cut = Cut::Characters;
    Tokens { rest: line, cut }
}

/// Returns `true` if `text` has a separator. For speed, a first pass tests many bytes at once against
/// three ranges that include every separator.
fn has_separator(text: &str) -> bool {
    let may_be_one = |byte: u8| (byte <= b',') | (byte == b';') | ((byte | 0x20) >= b'{');
    let is_possible = text
        .bytes()
        .fold(0, |any, byte| any | u8::from(may_be_one(byte)))
        != 0;
    is_possible && text.bytes().any(|byte| is_separator(byte.into()))
}

fn has_other_separator(cells: &str) -> bool {
    let mut gaps = cells.split(|character| !is_separator(character));
    gaps.any(|gap| !gap.is_empty() && (!gap.contains(',') || gap.contains('"')))
}

impl<'a> Tokens<'a> {
    /// Returns the cells as bytes, if the row is long and its cells are ASCII characters that touch.
    /// This is the fast path for nearly every large grid.
    pub fn as_bytes(&self) -> Option<&'a [u8]> {
        const LONG: usize = 64;
        let is_long = self.cut == Cut::Characters && self.rest.len() >= LONG;
        (is_long && self.rest.is_ascii()).then_some(self.rest.as_bytes())
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start_matches(is_separator);
        let first = text.chars().next()?;
        let length = match self.cut {
            Cut::Characters if text[first.len_utf8()..].starts_with(AS_EMOJI) => {
                first.len_utf8() + AS_EMOJI.len_utf8()
            }
            Cut::Characters => first.len_utf8(),
            Cut::Words => word_length(text),
            Cut::DecimalWords => match text.as_bytes() {
                [b'0'..=b'9', b',', b'0'..=b'9', ..] => 2 + word_length(&text[2..]),
                _ => word_length(text),
            },
        };
        let (token, rest) = text.split_at(length);
        self.rest = rest;
        Some(token)
    }
}

fn word_length(text: &str) -> usize {
    text.find(is_separator).unwrap_or(text.len())
}

/// Returns `true` for a comment such as `# top row`. A `#` is also a cell, so a word must follow the
/// `#`.
pub(crate) fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    let mut words = text.split(|character: char| !character.is_alphabetic());
    let is_word = |word: &str| word.len() > 1 && spelling::symbol(word).is_none();
    let has_words = text.starts_with('#') && words.any(is_word);
    text.starts_with("//") || (has_words && !damage::starts_with_error(text))
}

pub(crate) fn without_comment(line: &str) -> &str {
    let Some(last_mark) = memchr::memrchr2(b'#', b'/', line.as_bytes()) else {
        return line;
    };
    let before = line[..last_mark].strip_suffix('/');
    let before = before.unwrap_or(&line[..last_mark]);
    let follows_cells = before.ends_with([' ', '\t']) && !is_blank(before);
    match follows_cells && is_comment(&line[before.len()..]) {
        true => before,
        false => line,
    }
}

/// Returns the numbers on `line`, if the line has one to four numbers and nothing else. Such a line is
/// a size, a count or a short row.
pub(crate) fn numbers(line: &str) -> Option<Vec<&str>> {
    const MOST: usize = 4;
    let is_number = |word: &&str| match word.as_bytes() {
        [b'0', b'0'..=b'9', ..] => !word.bytes().all(|digit| digit <= b'1'),
        [b'0'..=b'9', ..] if word.len() < 30 && parse_count(word).is_some() => true,
        digits => word.len() < 30 && integer(digits).is_some(),
    };
    let all: Vec<&str> = words(without_comment(line)).take(MOST + 1).collect();
    ((1..=MOST).contains(&all.len()) && all.iter().all(is_number)).then_some(all)
}

/// Returns `true` if `line` is a row, and could not be a header or a ruler.
pub(crate) fn is_surely_a_row(line: &str) -> bool {
    Row::parse(line).is_ok() && numbers(line).is_none() && !is_ruler(line)
}

/// Returns `true` if `line` is a ruler, such as `-----`, `+---+`, or the end of a block of code.
pub(crate) fn is_ruler(line: &str) -> bool {
    let first = line.chars().find(|&character| !is_separator(character));
    let is_part = |character| is_separator(character) || "+)".contains(character);
    first.is_some_and(|first| "-_*#.=`~+)".contains(first))
        && (line.chars().all(|it| is_part(it) || Some(it) == first)
            || line.chars().all(|it| is_part(it) || it == '-'))
}
