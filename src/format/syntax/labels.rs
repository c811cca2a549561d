//! Labels on rows and columns, as pandas, R, spreadsheets and students' programs write them. Labels are
//! recognised because they count up: `0,1,2`, `V1,V2,V3` or `A,B,C`.

use super::row::{self, Row};
#[cfg(feature = "cli")]
use crate::format::text::integer;
use crate::format::text::{after, is_separator};

/// Returns the first row of a grid whose columns and rows both have labels.
pub(crate) fn first_row(text: &str) -> Option<&str> {
    let lines = row::filled_lines(text);
    for (line, next) in lines.clone().zip(lines.skip(1)) {
        // `0,1` could be a row, but `,0,1` has the empty corner of a table.
        let could_be_row = Row::parse(line).is_ok() && !line.starts_with(is_separator);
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

/// Returns the number of column labels in `line`. Other words may come first, such as a heading for the
/// labels of the rows.
pub(crate) fn count_columns(line: &str) -> Option<usize> {
    let words = row::words(line).skip_while(|word| number_in_table(word).is_none());
    let mut numbering = Numbering::default();
    let mut columns = 0;
    for word in words {
        numbering.take(word)?;
        columns += 1;
    }
    (columns > 1).then_some(columns)
}

/// Returns the first word of `line`, and the text after that word's separator.
pub(crate) fn split(line: &str) -> (&str, &str) {
    let label = row::words(line).next().unwrap_or(line);
    let rest = after(label, line).trim_start_matches(['"', '\'']);
    (label, rest.strip_prefix([',', ';', '\t']).unwrap_or(rest))
}

/// Reads the labels of a table in turn, and checks that they count up.
#[derive(Default)]
pub(crate) struct Numbering {
    last: Option<i64>,
}

impl Numbering {
    /// Returns the rest of `line`, if the line begins with the next label.
    pub fn after_next_label<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let (label, rest) = split(line);
        self.take(label)?;
        Some(rest)
    }

    fn take(&mut self, label: &str) -> Option<()> {
        let number = number_in_table(label)?;
        is_next(number, self.last.replace(number)).then_some(())
    }
}

/// Returns `true` if `number` comes right after `last`. The first label must be at most 1.
fn is_next(number: i64, last: Option<i64>) -> bool {
    match last {
        Some(last) => number == last.saturating_add(1),
        None => number <= 1,
    }
}

/// Returns 0 for `A` or `a`, 1 for `B` or `b`, and so on.
fn number_of_letter(label: &str) -> Option<i64> {
    let letter = label.parse().ok().filter(char::is_ascii_alphabetic)?;
    Some(i64::from(letter.to_ascii_lowercase() as u8 - b'a'))
}

/// Returns the number of a table's label, such as `3`, `V3` or `C`.
fn number_in_table(label: &str) -> Option<i64> {
    let digits = label.trim_start_matches(|it: char| it.is_alphabetic() || it == '_');
    let number = digits.parse::<usize>().ok();
    number_of_letter(label).or(number.map(|it| it.try_into().unwrap_or(i64::MAX)))
}

/// Returns the number of a label that a program printed, such as `3`, `3.` or `C`. A cell can look
/// like such a label, so the number must come after `last`, or begin a new board.
#[cfg(feature = "cli")]
pub(crate) fn next_printed(label: &str, last: Option<i64>) -> Option<i64> {
    let digits = label.strip_suffix('.').unwrap_or(label);
    let number = number_of_letter(label).or(integer(digits.as_bytes()))?;
    let begins_board = is_next(number, None) && last > Some(1);
    (is_next(number, last) || begins_board).then_some(number)
}

/// Returns the number in a prefix such as `0: `, `Row 3:`, `[1]` or `rank 2>`, and the rest of `line`.
#[cfg(feature = "cli")]
pub(crate) fn split_prefix(line: &str) -> Option<(i64, &str)> {
    let bracket = || line.strip_prefix('[').and(line.find(']'));
    let end = line.rfind([':', '>', ')']).or_else(bracket)?;
    let mut numbers = line[..end].rsplit(|it: char| !it.is_ascii_digit());
    let number = integer(numbers.find(|it| !it.is_empty())?.as_bytes())?;
    Some((number, &line[end + 1..]))
}

/// Removes a label such as `3 `, `3: ` or `3 |`. Any further blanks stay, since they may be cells.
#[cfg(feature = "cli")]
pub(super) fn without_label(line: &str) -> &str {
    let label = line.trim_start();
    let rest = label.trim_start_matches(|it: char| it.is_ascii_digit());
    let mut separators = [": ", " ", ":"].into_iter();
    match separators.find_map(|separator| rest.strip_prefix(separator)) {
        _ if rest.len() == label.len() => line,
        Some(cells) => cells,
        None if rest.starts_with('|') => rest,
        None => line,
    }
}
