//! Finding a grid that has a line for each row.

use super::rows::{Block, GridRows, Parts};
use super::surroundings;
use crate::format::syntax::row::{self, Row};
use crate::format::syntax::spelling::Spelling;
use crate::format::syntax::{damage, labels};
use crate::format::text::{TextError, after, before, split_lines};

const A_BOARD: &str = "a board in a known format: rows of X and O, RLE, .cells, Life 1.05 or \
    1.06, PBM, PGM or coordinates";

pub(super) fn find(text: &str) -> Result<Parts<'_>, TextError<'_>> {
    let labelled = labels::first_row(text);
    let (first_line, first) = match labelled {
        Some(line) => (line, Row::parse(labels::split(line).1)?),
        None => {
            let first = first_row(text)?;
            (first.line, first)
        }
    };
    let above = before(first_line, text);
    let stated = surroundings::stated_sizes(above);
    let mut block = Block::like(first);
    let mut numbering = labels::Numbering::default();
    let mut last_line = first_line;
    for line in row::filled_lines(&text[above.len()..]) {
        let cells = match labelled {
            Some(_) => numbering.after_next_label(line),
            None => Some(line),
        };
        let row = cells.and_then(|cells| Row::parse(cells).ok());
        let Some(row) = row.filter(|row| row.is_like(&first)) else {
            break;
        };
        // Once the grid has the size in its header, a line with other symbols begins the notes below.
        let begins_notes = stated.contains(&block.size()) && !block.could_have(&row);
        if begins_notes || (has_letters(block.spelling) && is_count(&row)) {
            break;
        }
        block.add(&row);
        last_line = line;
    }
    let below = after(last_line, text);
    let rows = &text[above.len()..text.len() - below.len()];
    if !stated.contains(&block.size()) {
        check_blank_lines(rows, &block)?;
    }
    Ok(Parts {
        above,
        rows: match labelled {
            Some(_) => GridRows::Labelled(rows),
            None => GridRows::Lines(rows),
        },
        block,
        below,
    })
}

/// Returns the first row of the most common width and style. In a tie the wider row wins, because a
/// typo shortens a row more often than it lengthens a row.
fn first_row(text: &str) -> Result<Row<'_>, TextError<'_>> {
    const ENOUGH: usize = 30;
    let rows = split_lines(text).filter_map(|line| Row::parse(line).ok());
    let mut rows: Vec<Row> = rows.take(ENOUGH).collect();
    if rows.iter().any(|row| has_letters(row.spelling)) {
        rows.retain(|row| !is_count(row));
    }
    let votes = |row: &&Row| rows.iter().filter(|other| other.is_like(row)).count();
    let commonest = rows.iter().rev().max_by_key(|row| (votes(row), row.width));
    commonest.copied().ok_or_else(|| no_rows(text))
}

fn has_letters(spelling: Spelling) -> bool {
    spelling.has_o() || spelling.has(b'X') || spelling.has(b'x')
}

/// Returns `true` if `row` could be a number. In a grid of letters, `10` is a number even if it is as
/// wide as a row.
fn is_count(row: &Row) -> bool {
    row.spelling.has(b'1') && row::numbers(row.line).is_some()
}

/// Returns the error for a text with no rows. The error points into the line that looks most like a
/// row.
fn no_rows(text: &str) -> TextError<'_> {
    let lines = row::filled_lines(text);
    let faults = lines.take(100).filter_map(|line| Row::parse(line).err());
    let faults: Vec<TextError> = faults.collect();
    let follows_a_cell = |fault: &&TextError| {
        let line = split_lines(before(fault.at, text)).last();
        line.is_some_and(|line| Row::parse(line).is_ok())
    };
    match faults.iter().find(follows_a_cell).or(faults.first()) {
        Some(fault) if follows_a_cell(&fault) => fault.clone(),
        Some(fault) if damage::uncorrected(fault.at).is_some() => fault.clone(),
        Some(fault) => TextError::found(fault.at, A_BOARD),
        None => TextError::new(text, format!("expected {A_BOARD}")),
    }
}

/// Refuses blank lines among the rows, since they could separate two grids or stand for a lost row.
/// They are allowed if the rows are evenly spaced, or if the grid is square.
fn check_blank_lines<'a>(rows: &'a str, block: &Block) -> Result<(), TextError<'a>> {
    if block.height == block.first.width {
        return Ok(());
    }
    let numbered = split_lines(rows).enumerate();
    let filled = numbered.filter(|(_, line)| !row::is_blank(line));
    let spacing = filled.clone().nth(1).map_or(1, |(number, _)| number);
    for (row, (number, line)) in filled.enumerate() {
        if number != row * spacing {
            let problem = "a blank line splits the rows; expected one grid, with none inside it";
            return Err(TextError::new(line, problem));
        }
    }
    Ok(())
}
