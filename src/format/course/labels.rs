//! Labels on rows and columns, as pandas, R and spreadsheets write them. They are known by
//! counting up: `0,1,2`, `V1,V2,V3` or `A,B,C`.

use super::row::{self, Row};
use crate::format::text::after;

/// The first row of a grid whose columns and rows both have labels.
pub(super) fn first_row(text: &str) -> Option<&str> {
    let lines = row::filled_lines(text);
    for (line, next) in lines.clone().zip(lines.skip(1)) {
        // `0,1` could be a row, but `,0,1` has the empty corner of a table.
        let could_be_row = Row::parse(line).is_ok() && !line.starts_with(row::is_separator);
        if let Some(columns) = count_columns(line).filter(|_| !could_be_row)
            && let Some(cells) = Numbering::default().after_next_label(next)
            && row::tokens(cells).count() == columns
        {
            return Some(next);
        }
        if row::is_surely_a_row(line) {
            break;
        }
    }
    None
}

/// How many columns the line labels. It may begin with a name for the rows' own labels.
pub(super) fn count_columns(line: &str) -> Option<usize> {
    let words = row::words(line).skip_while(|word| number(word).is_none());
    let mut numbering = Numbering::default();
    let mut columns = 0;
    for word in words {
        numbering.take(word)?;
        columns += 1;
    }
    (columns > 1).then_some(columns)
}

/// A line's first word, and what follows its separator.
pub(super) fn split(line: &str) -> (&str, &str) {
    let label = row::words(line).next().unwrap_or(line);
    let rest = after(label, line).trim_start_matches(['"', '\'']);
    (label, rest.strip_prefix([',', ';', '\t']).unwrap_or(rest))
}

/// Labels must count up from 0 or from 1.
#[derive(Default)]
pub(super) struct Numbering {
    last: Option<usize>,
}

impl Numbering {
    /// The rest of the line, if it begins with the next label.
    pub fn after_next_label<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let (label, rest) = split(line);
        self.take(label)?;
        Some(rest)
    }

    fn take(&mut self, label: &str) -> Option<()> {
        let number = number(label)?;
        let is_next = match self.last.replace(number) {
            Some(last) => number == last + 1,
            None => number <= 1,
        };
        is_next.then_some(())
    }
}

fn number(label: &str) -> Option<usize> {
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_lowercase() - b'a'))
        }
        _ => {
            let is_name = |character: char| character.is_alphabetic() || character == '_';
            label.trim_start_matches(is_name).parse().ok()
        }
    }
}
