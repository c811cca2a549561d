//! Grids with a box for each cell, as in `| |*| |`, where an empty box is a dead cell.

use crate::format::syntax::blanks::DEAD;
use crate::format::syntax::row;
use crate::format::syntax::spelling::{self, Spelling};
use crate::format::text::{TextError, place_of, split_lines};

pub(crate) fn has_empty_boxes(text: &str) -> bool {
    text.contains('|') && all_boxes(text).any(is_empty)
}

/// Refuses boxes that could be read in more than one way.
fn check(text: &str) -> Result<(), TextError<'_>> {
    if let Some(open) = split_lines(text).find(|it| has_open_ends(it) && boxes_of(it).is_some()) {
        let problem = "a blank outside the bars could be a cell or a margin; begin and end each \
            row with a bar";
        return Err(TextError::new(open, problem));
    }
    let mut from_first_row = split_lines(text).skip_while(|line| boxes_of(line).is_none());
    let is_ruler = |line: &&str| row::is_ruler(line) && boxes_of(line).is_none();
    if let Some(ruler) = from_first_row.find(is_ruler)
        && from_first_row.any(|line| boxes_of(line).is_some())
    {
        let problem = "a line is drawn between the rows; remove each such line";
        return Err(TextError::new(ruler, problem));
    }
    let mut spelling = Spelling::default();
    for symbol in all_boxes(text).filter_map(|inside| spelling::symbol(inside.trim())) {
        spelling.add(symbol);
    }
    // If the grid has a symbol for dead cells, then an empty box is a cell that was forgotten.
    let shows_only_life = spelling == Spelling::default() || spelling.could_be_all_live();
    if !shows_only_life && let Some(empty) = all_boxes(text).find(|inside| is_empty(inside)) {
        return Err(TextError::new(empty, row::empty_field()));
    }
    Ok(())
}

/// Returns the text with `DEAD` in the middle of each empty box.
pub(super) fn fill_in(text: &str) -> Result<String, TextError<'_>> {
    check(text)?;
    let mut filled = text.to_owned();
    // A damaged row is filled in too. Otherwise that row could be taken for a title.
    for line in split_lines(text) {
        for empty in between_bars(line).filter(|inside| is_empty(inside)) {
            let middle = place_of(empty, text).start + (empty.len() - 1) / 2;
            filled.replace_range(middle..=middle, DEAD);
        }
    }
    Ok(filled)
}

fn all_boxes(text: &str) -> impl Iterator<Item = &str> {
    split_lines(text).filter_map(boxes_of).flatten()
}

/// Returns the inside of each box, if `line` has several boxes and each box is empty or holds one
/// symbol.
fn boxes_of(line: &str) -> Option<Vec<&str>> {
    let boxes: Vec<&str> = match has_open_ends(line) {
        true => line.split('|').collect(),
        false => between_bars(line).collect(),
    };
    let is_symbol = |text: &str| text.chars().count() == 1 && spelling::symbol(text).is_some();
    let is_box = |inside: &&str| is_empty(inside) || is_symbol(inside.trim());
    (boxes.len() > 1 && boxes.iter().all(is_box)).then_some(boxes)
}

/// Returns `true` for a row such as `*| |*`, whose bars stand only between its cells.
fn has_open_ends(line: &str) -> bool {
    const WIDEST_BOX: usize = " * ".len();
    let is_narrow = |inside: &str| (1..=WIDEST_BOX).contains(&inside.chars().count());
    line.split('|').all(is_narrow)
}

fn between_bars(line: &str) -> impl Iterator<Item = &str> {
    let mut pieces = line.split('|');
    pieces.next();
    pieces.next_back();
    pieces
}

fn is_empty(inside: &str) -> bool {
    !inside.is_empty() && inside.bytes().all(|byte| byte == b' ')
}
