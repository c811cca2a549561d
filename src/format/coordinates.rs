//! Coordinate lists: rows, columns, generations, perhaps the number of pairs, and then the
//! `row column` pairs.

use super::FormatError;
use super::Note;
use super::drawing::{Drawing, Frame};
use super::text::{Line, error_at_end, filled_lines, integer};
use crate::life::{Size, State};

/// Every word after the title, with its place.
pub(super) fn words(bytes: &[u8]) -> impl Iterator<Item = (Line<'_>, usize, &[u8])> + Clone {
    let is_title = |line: &Line| {
        line.words()
            .next()
            .is_none_or(|(_, word)| integer(word).is_none())
    };
    let lines = filled_lines(bytes).skip_while(is_title);
    lines.flat_map(|line| line.words().map(move |(offset, word)| (line, offset, word)))
}

/// A whole list, or a damaged one that is plainly not a grid of 1 and 0.
pub(super) fn is_list(bytes: &[u8]) -> bool {
    let words = words(bytes).map(|(_, _, word)| word);
    let header: Option<Vec<i64>> = words.clone().take(4).map(integer).collect();
    let Some(&[(1..), (1..), _, pairs]) = header.as_deref() else {
        return false;
    };
    if words.clone().all(|word| matches!(word, b"0" | b"1")) {
        return false;
    }
    let mut numbers = 0;
    let mut no_cells = 0;
    for word in words.skip(4) {
        numbers += 1;
        no_cells += i64::from(
            integer(word).is_some() && word.iter().any(|byte| (b'2'..=b'9').contains(byte)),
        );
    }
    (numbers == pairs.saturating_mul(2) && parse(bytes).is_ok())
        || (no_cells > 1 && no_cells * 3 > numbers)
}

/// How many pairs there are, if the list does not say. It then has an odd number of numbers, and
/// unlike a list that was cut short, no line ends in the middle of a pair.
pub(super) fn uncounted_pairs(bytes: &[u8]) -> Option<usize> {
    let mut numbers = 0;
    let mut last_line = 0;
    for (line, _, word) in words(bytes) {
        integer(word)?;
        let starts_a_line = line.number != last_line;
        last_line = line.number;
        let splits_a_pair = numbers > 3 && numbers % 2 == 0 && starts_a_line;
        if splits_a_pair || (numbers == 3 && !starts_a_line) {
            return None;
        }
        numbers += 1;
    }
    (numbers > 3 && numbers % 2 == 1).then(|| (numbers - 3) / 2)
}

pub(super) fn parse(bytes: &[u8]) -> Result<Drawing<'_>, FormatError> {
    let mut rest = words(bytes);
    let mut next = |what: &str, least: usize, bound: usize| {
        let Some((line, offset, word)) = rest.next() else {
            let message = format!("the coordinate list ends early; expected {what}");
            return Err(error_at_end(bytes, &message));
        };
        let number = integer(word)
            .filter(|&number| number < i64::MAX)
            .and_then(|number| usize::try_from(number).ok());
        number
            .filter(|number| (least..bound).contains(number))
            .ok_or_else(|| {
                let found = super::text::excerpt(word, 24);
                line.error(
                    offset,
                    format!("found '{found}' in a coordinate list; expected {what}"),
                )
            })
    };
    let height = next("the number of rows, 1 or more", 1, usize::MAX)?;
    let width = next("the number of columns, 1 or more", 1, usize::MAX)?;
    let count = next("the number of generations, 0 or more", 0, usize::MAX)?;
    let uncounted = uncounted_pairs(bytes);
    let header_length = if uncounted.is_some() { 3 } else { 4 };
    let pairs = match uncounted {
        Some(pairs) => pairs,
        None => next("the number of pairs", 0, usize::MAX)?,
    };
    let a_row = format!("a row from 0 to {}, for one of {pairs} pairs", height - 1);
    let a_column = format!("a column from 0 to {}, for one of {pairs} pairs", width - 1);
    for _ in 0..pairs {
        next(&a_row, 0, height)?;
        next(&a_column, 0, width)?;
    }
    if let Some((line, offset, _)) = rest.next() {
        return Err(line.unexpected(
            offset,
            &format!("the end of the coordinate list after {pairs} pairs"),
        ));
    }

    let mut drawing = Drawing::new(Size::new(width, height), Frame::Board, move |canvas| {
        let mut numbers = words(bytes)
            .skip(header_length)
            .filter_map(|(_, _, word)| integer(word));
        while let (Some(row), Some(column)) = (numbers.next(), numbers.next()) {
            canvas.put(row as usize, column as usize, State::Live)?;
        }
        Ok(())
    });
    drawing.count = Some(count as u64);
    drawing.notes.push(Note::DeadEdges);
    Ok(drawing)
}
