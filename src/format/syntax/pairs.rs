//! Pairs of numbers that give the places of live cells, such as `3,4` or `[(0, 1), (1, 2)]`.

use crate::format::text::{integer, is_separator};
use crate::life::Position;

pub(crate) const OPENING: [char; 3] = ['(', '[', '{'];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PairOrder {
    #[default]
    RowFirst,
    ColumnFirst,
}

impl PairOrder {
    /// Reads the order from a header such as `row,column` or `Live cells (col, row):`.
    pub fn named_in(header: &str) -> Option<PairOrder> {
        let header = header.to_lowercase();
        let words: Vec<&str> = header.split(|it: char| !it.is_alphanumeric()).collect();
        let place = |names: &[&str]| words.iter().position(|word| names.contains(word));
        let is_row_first = place(&["row", "r"])? < place(&["column", "col", "c"])?;
        Some(match is_row_first {
            true => PairOrder::RowFirst,
            false => PairOrder::ColumnFirst,
        })
    }

    pub fn position(self, [first, second]: [usize; 2]) -> Position {
        let (row, column) = match self {
            PairOrder::RowFirst => (first, second),
            PairOrder::ColumnFirst => (second, first),
        };
        Position { row, column }
    }
}

pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let words = line.split(|it| is_separator(it) || it == '(' || it == ')');
    words.filter(|word| !word.is_empty())
}

/// Returns the pairs on `line`, which must be a single pair, or several pairs in brackets. Returns
/// `None` if the line has anything else.
pub(crate) fn on_line(line: &str) -> Option<Vec<[usize; 2]>> {
    let number = |word: &str| match word.as_bytes() {
        // `01` is a row of two cells, and a place on a board has no sign.
        [b'0', _, ..] | [b'+' | b'-', ..] => None,
        digits => usize::try_from(integer(digits)?).ok(),
    };
    let numbers: Vec<usize> = words(line).map(number).collect::<Option<_>>()?;
    let (pairs, odd_one) = numbers.as_chunks::<2>();
    let brackets = line.matches(OPENING).count();
    let is_list = pairs.len() == 1 || (pairs.len() > 1 && brackets >= pairs.len());
    (is_list && odd_one.is_empty()).then(|| pairs.to_vec())
}

/// A printed line of pairs. A heading such as `Live cells:` may stand before the pairs.
#[cfg(feature = "cli")]
pub(crate) struct PairsLine<'a> {
    pub text: &'a str,
    pub pairs: Vec<[usize; 2]>,
    /// `true` if this line alone is the whole list, as in `Step 3: [(0, 1), (1, 2)]`.
    pub is_whole_list: bool,
}

#[cfg(feature = "cli")]
impl PairsLine<'_> {
    pub fn read(text: &str) -> Option<PairsLine<'_>> {
        let could_end_list = |it: char| it.is_ascii_digit() || ")]},;".contains(it);
        if !text.trim_end().ends_with(could_end_list) {
            return None;
        }
        let (heading, list) = text.rsplit_once([':', '=']).unwrap_or(("", text));
        let list = list.trim();
        let is_empty = matches!(list, "[]" | "{}" | "set()");
        let pairs = if is_empty { Vec::new() } else { on_line(list)? };
        let is_nested = list.matches(OPENING).count() > pairs.len() && !list.ends_with(',');
        let is_whole_list = is_empty || (is_nested && list.starts_with(OPENING));
        // Lines such as "Size: 20 20" and "rows: (0, 5)" are not lists of cells.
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
