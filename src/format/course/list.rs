//! Finding a grid that is written as a list, in Python, JSON, C, Java or MATLAB.

use super::rows::{Block, GridRows, Parts};
use crate::format::syntax::row::{self, Row};
use crate::format::syntax::spelling;
use crate::format::text::{TextError, after, before, split_lines};

const OPENING: [char; 2] = ['[', '{'];
const BRACKETS: [char; 4] = ['[', '{', ']', '}'];
const QUOTES: [char; 2] = ['"', '\''];

/// Cuts `text` around its list of cells. Returns `None` if the text has no such list.
pub(super) fn find(text: &str) -> Result<Option<Parts<'_>>, TextError<'_>> {
    let Some(start) = start(text) else {
        return Ok(None);
    };
    let mut list = List {
        rest: &text[start..],
        rows: Vec::new(),
    };
    list.read()?;
    let first = list.rows.first().copied().unwrap_or(&text[start..start]);
    let mut block = Block::like(Row::parse(first)?);
    for &written in &list.rows {
        match Row::parse(written) {
            Ok(row) if row.is_like(&block.first) => block.add(&row),
            _ => return Err(block.bad_row(written)),
        }
    }
    Ok(Some(Parts {
        above: &text[..start],
        rows: GridRows::Listed(list.rows),
        block,
        below: list.rest,
    }))
}

/// Returns the offset of the first bracket that opens a list of cells, unless a plain row comes first.
fn start(text: &str) -> Option<usize> {
    for line in split_lines(text) {
        let mut brackets = line.match_indices(OPENING);
        let offset = before(line, text).len();
        if let Some((at, _)) = brackets.find(|&(at, _)| opens_cells(text, offset + at)) {
            return Some(offset + at);
        }
        if row::is_surely_a_row(line) {
            break;
        }
    }
    None
}

/// Returns `true` if the bracket at offset `at` opens a list of cells. The brackets in `grid[10]` and
/// `[X][O]` do not.
fn opens_cells(text: &str, at: usize) -> bool {
    let is_name = |character: char| character.is_alphanumeric() || character == ']';
    let is_index = text[at..].starts_with('[') && text[..at].ends_with(is_name);
    let is_box = text[at..].chars().nth(2) == Some(']');
    let inside = skip_space(&text[at + 1..]);
    let first_word = row::words(inside).next().unwrap_or_default();
    !is_index && !is_box && (inside.starts_with(OPENING) || Row::parse(first_word).is_ok())
}

/// Skips white space and comments.
fn skip_space(text: &str) -> &str {
    let mut rest = text.trim_start();
    while rest.starts_with(['#', '/'])
        && let Some(comment) = split_lines(rest).next().filter(|it| row::is_comment(it))
    {
        rest = rest[comment.len()..].trim_start();
    }
    rest
}

struct List<'a> {
    rest: &'a str,
    rows: Vec<&'a str>,
}

impl<'a> List<'a> {
    /// Reads one list of lists, or flat lists that follow each other.
    fn read(&mut self) -> Result<(), TextError<'a>> {
        let outer = self.rest;
        let is_nested = skip_space(&outer[1..]).starts_with(OPENING);
        if is_nested {
            self.rest = &outer[1..];
        }
        while let Some(inside) = self.next_flat_list()? {
            self.rows.push(inside);
        }
        if !is_nested {
            if let [only] = self.rows[..] {
                self.rows = rows_of(only);
            }
            return Ok(());
        }
        self.rest = skip_comma(self.rest);
        self.close(outer)
    }

    /// Takes the next flat list, and returns the text between its brackets. Returns `None` if no list
    /// comes next.
    fn next_flat_list(&mut self) -> Result<Option<&'a str>, TextError<'a>> {
        let list = skip_comma(self.rest);
        let Some(inside) = list.strip_prefix(OPENING) else {
            return Ok(None);
        };
        let (inside, rest) = inside.split_at(inside.find(BRACKETS).unwrap_or(inside.len()));
        self.rest = rest;
        self.close(list)?;
        Ok(Some(inside))
    }

    /// Takes the closing bracket that matches the first character of `list`.
    fn close(&mut self, list: &'a str) -> Result<(), TextError<'a>> {
        let opening = &list[..1];
        let closing = if opening == "[" { ']' } else { '}' };
        match self.rest.strip_prefix(closing) {
            Some(rest) => self.rest = rest,
            None if self.rest.is_empty() => {
                let problem = format!("the list is cut off: this '{opening}' has no '{closing}'");
                return Err(TextError::new(
                    list,
                    format!("{problem}; copy all of it again"),
                ));
            }
            None => return Err(TextError::found(self.rest, &format!("'{closing}'"))),
        }
        Ok(())
    }
}

/// Splits a single flat list into rows. Each row has its own line, or ends in MATLAB's `;`, or is a
/// string.
fn rows_of(inside: &str) -> Vec<&str> {
    let first = skip_space(inside).split([',', ';', '\n', '\r']).next();
    let first = first.unwrap_or_default().trim();
    let is_string = first.starts_with(QUOTES) || !first.contains(' ');
    let ends_of_rows: &[char] = match spelling::symbol(first.trim_matches(QUOTES)) {
        None if is_string => &[',', ';'],
        _ => &[';'],
    };
    let lines = split_lines(inside).map(|line| match after(line, inside) {
        // The last line holds the closing bracket, so that line cannot end in a comment.
        "" => line,
        _ => row::without_comment(skip_space(line)),
    });
    let rows = lines.flat_map(|line| line.split(ends_of_rows));
    rows.filter(|row| !row::is_blank(row)).collect()
}

fn skip_comma(text: &str) -> &str {
    let rest = skip_space(text);
    skip_space(rest.strip_prefix([',', ';']).unwrap_or(rest))
}
