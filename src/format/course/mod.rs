//! Course grids: rows of cells, in the many spellings that courses use.
//!
//! `grid` reads the basic symbols. Every other spelling is first rewritten in those.

pub(super) mod blanks;
mod grid;
mod one_line;
pub(super) mod respell;
pub(super) mod row;
mod spelling;
mod survey;

pub(super) use grid::parse;
pub(super) use one_line::unfold_lists;

use super::text::lines;
use super::{Drawing, FormatError};
use crate::life::Size;

/// `size` is the board's, if the user gave it.
pub(super) fn read(bytes: &[u8], size: Option<Size>) -> Result<Drawing<'_>, FormatError> {
    let as_written = read_basic(bytes, size);
    let Some(respelled) = respell::text(bytes) else {
        return as_written;
    };
    let as_respelled = read_basic(&respelled.text, size).and_then(Drawing::into_owned);
    // A title can look like cells of another spelling, so the reading with more rows wins.
    let respelled_rows = as_respelled
        .as_ref()
        .map_or(respelled.lines - 1, |it| it.extent.height);
    let written_rows = match &as_written {
        Ok(drawing) => drawing.extent.height,
        Err(_) if as_respelled.is_ok() => 0,
        Err(_) => lines(bytes).filter(|&line| row::has_life(line)).count(),
    };
    if respelled_rows >= written_rows {
        as_respelled
    } else {
        as_written
    }
}

fn read_basic(bytes: &[u8], size: Option<Size>) -> Result<Drawing<'_>, FormatError> {
    let rewritten = match one_line::fold(bytes, size) {
        Some(folded) => Some(folded),
        None => blanks::fill_in(bytes, size)?,
    };
    match rewritten {
        Some(text) => parse(lines(&text))?.into_owned(),
        None => parse(lines(bytes)),
    }
}
