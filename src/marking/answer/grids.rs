//! Searching a program's output, among prompts and other text, for grids that have a mark for every
//! cell.

use super::marks::{self, known_symbol};
use super::row::{Row, is_frame, tail_like};
use super::{Answer, MOST_EARLIER, check_size};
use crate::format::syntax::row::{Tokens, characters, is_blank, words};
use crate::format::text::before;
use crate::life::Size;
use crate::words::{as_text, clipped};

#[derive(Default)]
pub(super) struct Grids<'a> {
    /// The last grid of the right size, with the grids before it.
    pub whole: Option<Answer>,
    pub last_whole_line: Option<&'a str>,
    /// A later grid that is damaged, or has another size.
    pub damaged: Option<Result<Answer, String>>,
    /// `true` if any line was a row.
    has_rows: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BlankLines {
    EndAGrid,
    AreSkipped,
}

pub(super) fn find(text: &str, expected: Size) -> Grids<'_> {
    let grids = Search::run(text, expected, BlankLines::EndAGrid);
    if grids.has_rows && grids.whole.is_none() && grids.damaged.is_none() {
        return Search::run(text, expected, BlankLines::AreSkipped);
    }
    grids
}

struct Search<'a> {
    text: &'a str,
    expected: Size,
    block: Block<'a>,
    found: Grids<'a>,
}

/// Rows on consecutive lines. A block can hold several boards.
#[derive(Default)]
struct Block<'a> {
    marks: Vec<&'a str>,
    /// An index into `marks` for each cell.
    cells: Vec<u8>,
    width: usize,
    /// The label of each row that has a label.
    labels: Vec<i64>,
    first_line: &'a str,
    last_line: &'a str,
    /// The first line whose width differs from `width`.
    ragged: Option<&'a str>,
}

impl<'a> Search<'a> {
    fn run(text: &'a str, expected: Size, blank_lines: BlankLines) -> Grids<'a> {
        let mut search = Search {
            text,
            expected,
            block: Block::default(),
            found: Grids::default(),
        };
        let mut last_label = None;
        for line in text.lines() {
            let is_gap = is_blank(line) || (is_frame(line) && line.trim().len() != expected.width);
            if is_gap && blank_lines == BlankLines::AreSkipped {
                continue;
            }
            let row = (!is_gap).then(|| Row::read(line, expected, last_label));
            let row = row.flatten();
            last_label = row.as_ref().and_then(|row| row.label);
            match row {
                Some(row) => search.add(line, &row),
                None => search.end_block(),
            }
        }
        search.end_block();
        search.found
    }

    fn add(&mut self, line: &'a str, row: &Row<'a>) {
        const MOST_MARKS: usize = 32;
        let block = &self.block;
        let stands_alone = block.height() == 1 || block.is_whole(self.expected);
        if (row.width != block.width && stands_alone) || block.marks.len() > MOST_MARKS {
            self.end_block();
        }
        self.found.has_rows = true;
        self.block.add(line, row);
    }

    fn end_block(&mut self) {
        if self.block.cells.is_empty() {
            return;
        }
        let mut block = std::mem::take(&mut self.block);
        if block.width == self.expected.width {
            block.sort_by_label(self.expected.height);
            block.drop_rulers(self.expected.height);
            block.add_row_after_prompt(self.text, self.expected.height);
        }
        if block.is_whole(self.expected) {
            for cells in block.cells.chunks(self.expected.cells()) {
                self.add_board(marks::answer(cells, &block.marks, self.expected));
            }
            self.found.last_whole_line = Some(block.last_line);
        } else if block.height() > 1 && block.marks.iter().all(|it| known_symbol(it).is_some()) {
            // A few row-like lines of a log do not spoil the board above them.
            if self.found.whole.is_none() || 4 * block.cells.len() >= self.expected.cells() {
                self.found.damaged = Some(block.misshapen(self.expected));
            }
        }
    }

    fn add_board(&mut self, board: Result<Answer, String>) {
        let Ok(mut answer) = board else {
            self.found.damaged = Some(board);
            return;
        };
        if let Some(mut last) = self.found.whole.take() {
            answer.earlier = last.earlier;
            if answer.earlier.len() < MOST_EARLIER {
                answer.earlier.push(last.candidates.swap_remove(0).grid);
            }
        }
        self.found.whole = Some(answer);
        self.found.damaged = None;
    }
}

impl<'a> Block<'a> {
    fn height(&self) -> usize {
        self.cells.len() / self.width.max(1)
    }

    fn is_whole(&self, expected: Size) -> bool {
        let has_every_row = self.height().is_multiple_of(expected.height);
        self.width == expected.width && has_every_row && self.ragged.is_none()
    }

    fn add(&mut self, line: &'a str, row: &Row<'a>) {
        if self.cells.is_empty() {
            self.width = row.width;
            self.first_line = line;
        }
        if row.width != self.width {
            self.ragged.get_or_insert(line);
        }
        let mut places = [0; 4];
        for (place, mark) in places.iter_mut().zip(&row.marks) {
            if !self.marks.contains(mark) {
                self.marks.push(mark);
            }
            *place = self.marks.iter().take_while(|known| *known != mark).count() as u8;
        }
        let cells = row.cells.iter().map(|&cell| places[usize::from(cell)]);
        self.cells.extend(cells);
        self.labels.extend(row.label);
        self.last_line = line;
    }

    /// Sorts each board's rows by their labels, since threads and MPI ranks print rows in any order.
    fn sort_by_label(&mut self, height: usize) {
        if self.labels.len() != self.height() || self.ragged.is_some() {
            return;
        }
        let boards = self.cells.chunks_exact_mut(height * self.width);
        for (board, labels) in boards.zip(self.labels.chunks(height)) {
            let mut rows: Vec<_> = labels.iter().zip(board.chunks(self.width)).collect();
            rows.sort_by_key(|(label, _)| **label);
            let sorted: Vec<u8> = rows.into_iter().flat_map(|(_, row)| row).copied().collect();
            board.copy_from_slice(&sorted);
        }
    }

    /// Drops lines such as `-----` that are as wide as the grid, if that leaves whole boards.
    fn drop_rulers(&mut self, height: usize) {
        if self.height() <= height || self.ragged.is_some() {
            return;
        }
        let rows = self.cells.chunks(self.width);
        let is_mixed = |row: &[u8]| row.iter().any(|&cell| cell != row[0]);
        let mut marks: Vec<u8> = (0..self.marks.len() as u8).collect();
        marks.sort_by_cached_key(|mark| {
            let with_it = rows.clone().filter(|row| row.contains(mark));
            std::cmp::Reverse((
                with_it.clone().filter(|it| is_mixed(it)).count(),
                with_it.count(),
            ))
        });
        // A board has two marks, or only one mark if the board is empty.
        for own in [2, 1].map(|count| &marks[..count.min(marks.len())]) {
            let kept = rows
                .clone()
                .filter(|row| row.iter().all(|it| own.contains(it)));
            let count = kept.clone().count();
            if count > 0 && count.is_multiple_of(height) {
                self.cells = kept.flatten().copied().collect();
                return;
            }
        }
        // A frame can be drawn with a mark that the cells use too.
        let (top, rest) = self.cells.split_at(self.width);
        if self.height() == height + 2 && !is_mixed(top) && rest.ends_with(top) {
            self.cells = rest[..height * self.width].to_vec();
        }
    }

    /// Adds a missing first row from the end of the line above. When a program's input is piped in, the
    /// program prints its first row on the same line as its prompt.
    fn add_row_after_prompt(&mut self, text: &'a str, height: usize) {
        if height == 1 || self.height() % height != height - 1 {
            return;
        }
        let prompt = before(self.first_line, text).lines().next_back();
        let prompt = prompt.unwrap_or_default();
        // Try the end of the prompt that is as long as the next line, which includes any frame. Then
        // try the prompt's last `width` words, and its last `width` characters.
        let last_cells = |tokens: Tokens<'a>| {
            let skipped = tokens.clone().count().checked_sub(self.width)?;
            Some(&prompt[before(tokens.clone().nth(skipped)?, prompt).len()..])
        };
        let tails = [
            tail_like(self.first_line, prompt),
            last_cells(words(prompt)),
            last_cells(characters(prompt)),
        ];
        let expected = Size::new(self.width, height);
        let rows = tails.into_iter().flatten();
        let mut rows = rows.filter_map(|tail| Row::read(tail, expected, None));
        let fits = |row: &Row| {
            let new_marks = row.marks.iter().filter(|it| !self.marks.contains(it));
            row.cells.len() == self.width && new_marks.count() + self.marks.len().min(2) <= 2
        };
        if let Some(row) = rows.find(fits) {
            self.add(self.last_line, &row);
            self.cells.rotate_right(self.width);
        }
    }

    fn misshapen(&self, expected: Size) -> Result<Answer, String> {
        if let Some(line) = self.ragged {
            let shown = as_text(&clipped(line, 40));
            return Err(format!(
                "its rows differ in length, from the row '{shown}' on"
            ));
        }
        let size = Size::new(self.width, self.height());
        check_size(size, expected)?;
        marks::answer(&self.cells, &self.marks, size)
    }
}
