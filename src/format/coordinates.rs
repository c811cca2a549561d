//! Coordinate lists: rows, columns, generations, perhaps the number of pairs, and then the
//! `row column` pairs.

use std::ops::Range;

use super::drawing::Drawing;
use super::pairs::{is_title, settings_above};
use super::syntax::pairs::{self, PairOrder};
use super::text::{TextError, integer, split_lines};
use super::{FormatError, Note};
use crate::life::Size;

fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    split_lines(text).skip_while(|line| is_title(line))
}

/// Returns every word below the titles.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).flat_map(pairs::words)
}

fn number(word: &str) -> Option<usize> {
    let number = integer(word.as_bytes()).filter(|&number| number < i64::MAX)?;
    number.try_into().ok()
}

/// Returns `true` if `text` begins with four bare numbers, and could not be rows of 1 and 0.
pub(super) fn has_header(text: &str) -> bool {
    let header: Option<Vec<usize>> = words(text).take(4).map(number).collect();
    matches!(header.as_deref(), Some([(1..), (1..), _, _]))
        && !lines(text).any(|line| line.contains(['[', '{', '|']))
        && !words(text).all(|word| matches!(word, "0" | "1"))
}

/// Returns `true` if `text` was surely meant as a coordinate list, because many of its numbers cannot
/// be cells.
pub(super) fn is_damaged(text: &str) -> bool {
    let is_no_cell = |word: &&str| number(word).is_some() && word.contains(|digit| digit > '1');
    let no_cells = || words(text).skip(4).filter(is_no_cell).count();
    has_header(text) && no_cells() > 1 && no_cells() * 3 > words(text).skip(4).count()
}

/// Returns the number of pairs, if the header leaves that number out. In such a list the third number
/// ends a line, and no line ends in the middle of a pair. That tells the list from a list that was cut
/// short.
pub(crate) fn uncounted_pairs(text: &str) -> Option<usize> {
    let mut numbers = 0;
    for line in lines(text) {
        let is_in_header = numbers < 3;
        numbers += pairs::words(line).count();
        if numbers > 3 && (is_in_header || numbers % 2 == 0) {
            return None;
        }
    }
    (numbers > 3).then(|| (numbers - 3) / 2)
}

pub(super) fn parse(text: &str) -> Result<Drawing<'_>, FormatError> {
    let mut drawing = measure(text).map_err(|fault| fault.located_in(text))?;
    let settings = settings_above(text)?;
    let checked = settings.check_size(drawing.extent);
    checked.map_err(|error| error.located_in(text))?;
    settings.apply(&mut drawing, text)?;
    if drawing.edges.is_none() {
        drawing.notes.push(Note::DeadEdges);
    }
    Ok(drawing)
}

fn measure(text: &str) -> Result<Drawing<'_>, TextError<'_>> {
    let mut rest = words(text);
    let mut next = |what: &str, range: Range<usize>| match rest.next() {
        Some(word) => number(word)
            .filter(|number| range.contains(number))
            .ok_or_else(|| TextError::found(word, &format!("{what}, in a coordinate list"))),
        None => {
            let problem = format!("the coordinate list ends early; expected {what}");
            Err(TextError::new(&text[text.trim_end().len()..], problem))
        }
    };
    let height = next("the number of rows, 1 or more", 1..usize::MAX)?;
    let width = next("the number of columns, 1 or more", 1..usize::MAX)?;
    let count = next("the number of generations, 0 or more", 0..usize::MAX)?;
    let (header_length, pairs) = match uncounted_pairs(text) {
        Some(pairs) => (3, pairs),
        None => (4, next("the number of pairs", 0..usize::MAX)?),
    };
    let a_row = format!("a row from 0 to {}, for one of {pairs} pairs", height - 1);
    let a_column = format!("a column from 0 to {}, for one of {pairs} pairs", width - 1);
    for _ in 0..pairs {
        next(&a_row, 0..height)?;
        next(&a_column, 0..width)?;
    }
    if let Some(extra) = rest.next() {
        let expected = format!("the end of the coordinate list after {pairs} pairs");
        return Err(TextError::found(extra, &expected));
    }

    let mut drawing = Drawing::of_living(Size::new(width, height), move || {
        let mut numbers = words(text).skip(header_length).filter_map(number);
        std::iter::from_fn(move || {
            Some(PairOrder::RowFirst.position([numbers.next()?, numbers.next()?]))
        })
    });
    drawing.count = Some(count as u64);
    Ok(drawing)
}
