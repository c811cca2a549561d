//! A grid whose cells are each one of the basic symbols.
//!
//! The rows are the lines of the most common width. Every other line must then be accounted for,
//! or it is an error: nothing that could be a damaged row is skipped.

use std::collections::BTreeMap;

use super::row::{self, first_unknown, is_blank, is_numeric, marks};
use super::spelling::Spelling;
use super::survey::Survey;
use crate::format::FormatError;
use crate::format::drawing::{Drawing, Frame};
use crate::format::text::Line;
use crate::life::Size;

pub(in crate::format) fn parse<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone + 'a,
) -> Result<Drawing<'a>, FormatError> {
    let lines = lines.filter(|&line| !is_blank(line));
    let ones_are_cells = ones_are_cells(lines.clone());
    let cells_in = move |line: Line| {
        row::width(line)
            .filter(|_| ones_are_cells || !(line.bytes.contains(&b'1') && is_numeric(line)))
    };
    let Some(width) = most_common(lines.clone().filter_map(cells_in)) else {
        return Err(no_rows(lines));
    };
    let rows = lines
        .clone()
        .filter(move |&line| cells_in(line) == Some(width));
    let first = rows.clone().next().expect("a row set the width");
    let last = rows.clone().last().expect("likewise");
    let size = Size::new(width, rows.clone().count());
    let mut survey = Survey::new(size, Spelling::of(rows.clone()), first);
    for line in lines {
        match line.number {
            number if number < first.number => survey.read_before(line)?,
            number if number > last.number => survey.read_after(line)?,
            _ if cells_in(line) == Some(width) => {}
            _ => return Err(survey.bad_row(line)),
        }
    }
    survey.spelling.check(rows.clone())?;
    survey.check_layout(rows.clone())?;

    let meanings = survey.spelling.meanings();
    let mut drawing = Drawing::new(size, Frame::Board, move |canvas| {
        for (row, line) in rows.clone().enumerate() {
            for (column, (_, byte)) in marks(line).enumerate() {
                canvas.put(row, column, meanings[usize::from(byte)])?;
            }
        }
        Ok(())
    });
    drawing.count = survey.count()?;
    drawing.notes.extend(survey.note());
    Ok(drawing)
}

/// In a grid of letters, a line such as `10` is a number, even if it is as wide as a row.
fn ones_are_cells<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let mut rows = lines.filter(|&line| row::width(line).is_some() && !is_numeric(line));
    !rows
        .clone()
        .any(|line| line.bytes.iter().any(|byte| b"XxOo".contains(byte)))
        || rows.any(|line| line.bytes.contains(&b'1'))
}

/// A tie goes to the larger, since rows get cut short more often than they grow.
fn most_common(widths: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_insert(0_usize) += 1);
    counts
        .into_iter()
        .max_by_key(|&(width, count)| (count, width))
        .map(|(width, _)| width)
}

fn no_rows<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> FormatError {
    let expected = "a board in a known format: rows of X and O, RLE, .cells, Life 1.05 or 1.06, \
    PBM, PGM or coordinates";
    let Some(line) = lines.next() else {
        return FormatError::new(format!("expected {expected}"));
    };
    line.unexpected(first_unknown(line).unwrap_or(0), expected)
}
