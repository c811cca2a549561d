//! Searching a program's output for a list of live cells. A log can hold pairs of numbers too, so a
//! doubtful list counts only if it gives the right board.

use super::reading::{Candidate, Reading};
use super::{heading_recurs, no_grid};
use crate::format::Drawing;
use crate::format::syntax::pairs::{PairOrder, PairsLine};
use crate::format::text::before;
use crate::life::{Grid, Size};

/// The most bytes for each pair. This limit keeps a runaway line from being parsed.
const LONGEST_PAIR: usize = 32;

/// Returns every reading of the last list in `part`. `part` is the end of `text`.
pub(super) fn find(part: &str, text: &str, expected: Size) -> Vec<Candidate> {
    let is_short = |line: &&str| line.len() <= LONGEST_PAIR * (expected.cells() + 4);
    let read = |line| Some(line).filter(is_short).and_then(PairsLine::read);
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
    // One or two pairs prove little: one pair can be a size, and two can be the rows of two threads.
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

/// Returns the board whose live cells are `pairs`, with rows and columns counted from `first`. Returns
/// `None` if a pair is off the board.
fn board(pairs: &[[usize; 2]], order: PairOrder, first: usize, size: Size) -> Option<Grid> {
    let place =
        |&[a, b]: &[usize; 2]| Some(order.position([a.checked_sub(first)?, b.checked_sub(first)?]));
    let living: Vec<_> = pairs.iter().map(place).collect::<Option<_>>()?;
    Drawing::of_living(size, || living.iter().copied())
        .paint(size)
        .ok()
}
