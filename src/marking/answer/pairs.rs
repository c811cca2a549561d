//! Answers that list their live cells. A log can hold pairs of numbers too, so only a plain list
//! counts.

use super::reading::{Candidate, Reading};
use super::{heading_recurs, no_grid};
use crate::format::pairs::{PairOrder, on_line};
use crate::format::text::before;
use crate::life::{Grid, Size, State};

const OPENING: [char; 3] = ['(', '[', '{'];

/// Every reading of the last list in `part`, which is the end of `text`.
pub(super) fn find(part: &str, text: &str, expected: Size) -> Vec<Candidate> {
    let read = |line| PairsLine::read(line, expected);
    let mut lines = part.lines().rev().skip_while(|line| read(line).is_none());
    let Some(mut first) = lines.next().and_then(read) else {
        return Vec::new();
    };
    let last = first.text;
    let mut pairs = first.pairs.clone();
    while !first.is_whole_list && pairs.len() <= expected.cells() {
        let Some(line) = lines.next().and_then(read).filter(|it| !it.is_whole_list) else {
            break;
        };
        pairs.extend(&line.pairs);
        first = line;
    }
    let above = before(first.text, text).lines().next_back();
    let named = PairOrder::named_in(first.text).or_else(|| PairOrder::named_in(above?));
    let orders = match named {
        Some(order) => vec![order],
        None => vec![PairOrder::RowFirst, PairOrder::ColumnFirst],
    };
    // Two numbers can be a size, and the rows of two threads make two pairs.
    let is_plain = pairs.len() > 2 || named.is_some() || first.is_whole_list;
    let is_extinct = heading_recurs(first.text, last, text);

    let mut candidates = Vec::new();
    for first in [0, 1] {
        for &order in &orders {
            let Some(grid) = board(&pairs, order, first, expected) else {
                continue;
            };
            let is_sure = (is_plain || is_extinct) && grid.population() == pairs.len();
            candidates.push(Candidate {
                reading: Reading::Pairs { order, first },
                grid: if is_extinct {
                    Grid::dead(expected)
                } else {
                    grid
                },
                doubt: (!is_sure).then(|| no_grid(expected)),
            });
        }
    }
    candidates
}

/// `None` if a pair is off the board.
fn board(pairs: &[[usize; 2]], order: PairOrder, first: usize, size: Size) -> Option<Grid> {
    let mut grid = Grid::dead(size);
    for [one, other] in pairs {
        let at = order.position([one.checked_sub(first)?, other.checked_sub(first)?]);
        grid.set(size.contains(at).then_some(at)?, State::Live);
    }
    Some(grid)
}

struct PairsLine<'a> {
    text: &'a str,
    pairs: Vec<[usize; 2]>,
    /// Whether this one line is the whole list, as in `Step 3: [(0, 1), (1, 2)]`.
    is_whole_list: bool,
}

impl PairsLine<'_> {
    fn read(text: &str, expected: Size) -> Option<PairsLine<'_>> {
        const LONGEST_PAIR: usize = 32;
        let could_end_list = |it: char| it.is_ascii_digit() || ")]},;".contains(it);
        if !text.trim_end().ends_with(could_end_list)
            || text.len() > LONGEST_PAIR * (expected.cells() + 4)
        {
            return None;
        }
        let (heading, list) = text.rsplit_once([':', '=']).unwrap_or(("", text));
        let list = list.trim();
        let is_empty = matches!(list, "[]" | "{}" | "set()");
        let pairs = if is_empty { Vec::new() } else { on_line(list)? };
        let is_nested = list.matches(OPENING).count() > pairs.len() && !list.ends_with(',');
        let is_whole_list = is_empty || (is_nested && list.starts_with(OPENING));
        // "Size: 20 20" and "rows: (0, 5)" are no lists.
        let heading = heading.to_lowercase();
        let names_cells = heading.contains("live") || heading.contains("cell");
        let is_list =
            heading.is_empty() || is_whole_list || (names_cells && list.starts_with(OPENING));
        is_list.then_some(PairsLine {
            text,
            pairs,
            is_whole_list,
        })
    }
}
