//! The rows of a grid, and the checks that need them all.

use crate::format::syntax::labels;
use crate::format::syntax::row::{self, Row};
use crate::format::syntax::spelling::{self, Clash, Spelling};
use crate::format::text::{TextError, split_lines};
use crate::life::Size;

/// A file, cut into the rows of its grid and the text above and below them.
pub(super) struct Parts<'a> {
    pub above: &'a str,
    pub rows: GridRows<'a>,
    pub block: Block<'a>,
    pub below: &'a str,
}

pub(super) enum GridRows<'a> {
    /// Each line that is not blank is a row.
    Lines(&'a str),
    /// Each line that is not blank is a label followed by a row.
    Labelled(&'a str),
    Listed(Vec<&'a str>),
}

impl<'a> GridRows<'a> {
    pub fn iter(&self) -> Box<dyn Iterator<Item = &'a str> + '_> {
        match self {
            GridRows::Lines(text) => Box::new(row::filled_lines(text)),
            GridRows::Labelled(text) => {
                Box::new(row::filled_lines(text).map(|line| labels::split(line).1))
            }
            GridRows::Listed(rows) => Box::new(rows.iter().copied()),
        }
    }
}

/// A summary of the rows that have been read so far.
pub(super) struct Block<'a> {
    pub first: Row<'a>,
    pub height: usize,
    pub spelling: Spelling,
}

impl<'a> Block<'a> {
    /// Returns an empty block, for rows that are written like `first`.
    pub fn like(first: Row<'a>) -> Block<'a> {
        Block {
            first,
            height: 0,
            spelling: Spelling::default(),
        }
    }

    pub fn add(&mut self, row: &Row) {
        self.height += 1;
        self.spelling = self.spelling.with(row.spelling);
    }

    pub fn size(&self) -> Size {
        Size::new(self.first.width, self.height)
    }

    /// Returns `true` if the symbols of `row` fit the symbols of the rows so far.
    pub fn could_have(&self, row: &Row) -> bool {
        self.spelling.for_another_row().includes(row.spelling)
    }

    /// Returns an error that says why `line` is not a row of this grid.
    pub fn bad_row(&self, line: &'a str) -> TextError<'a> {
        let row = match Row::parse(line) {
            Ok(row) => row,
            Err(fault) => return fault,
        };
        let width = self.first.width;
        if row.indent != self.first.indent {
            return TextError::new(line, row::empty_field());
        }
        if row.width == width {
            let problem = "this row is not written like the others; write them all in one way";
            return TextError::new(line, problem);
        }
        let end = &line[line.trim_end().len()..];
        let found = row.width;
        let problem = format!("this row has {found} cells; expected {width}, like the other rows");
        TextError::new(row::tokens(line).nth(width).unwrap_or(end), problem)
    }
}

impl<'a> Parts<'a> {
    pub fn check_spelling(&self) -> Result<(), TextError<'a>> {
        match self.block.spelling.clash() {
            Some(Clash::SameMeaning(meaning, symbols)) => {
                let (usual, odd) = self.commoner_first(symbols);
                let expected =
                    format!("one spelling throughout, and this grid has '{usual}' for {meaning}");
                Err(TextError::found(odd, &expected))
            }
            Some(Clash::LetterAndDigit) => {
                let (_, odd) = self.commoner_first(*b"O0");
                let problem = "this grid has only the letter O and the digit 0: either O is live \
                    and 0 is dead, or both are dead; write live cells as X or 1, or all dead \
                    cells alike";
                Err(TextError::new(odd, problem))
            }
            None => match self.empty_field() {
                Some(line) => Err(TextError::new(line, row::empty_field())),
                None => Ok(()),
            },
        }
    }

    /// Returns the first cell written with each of the two `symbols`, the more common symbol first.
    fn commoner_first(&self, symbols: [u8; 2]) -> (&'a str, &'a str) {
        let [(one, ones), (other, others)] = symbols.map(|symbol| {
            let has_it = |cell: &&str| {
                spelling::symbol(cell).is_some_and(|it| it.to_ascii_uppercase() == symbol)
            };
            let mut cells = self.rows.iter().flat_map(row::tokens).filter(has_it);
            let first = cells.next().expect("the grid uses the symbol");
            (first, cells.count())
        });
        if ones >= others {
            (one, other)
        } else {
            (other, one)
        }
    }

    /// Finds a line in which an empty field or a blank could be meant as a dead cell.
    fn empty_field(&self) -> Option<&'a str> {
        let shows_no_dead_cell = self.block.spelling.could_be_all_live();
        let has_field = |line: &str| {
            let line = line.trim_matches(' ');
            let mut ends = [",", ";", "\t", "\" ", "' ", " \"", " '"].into_iter();
            shows_no_dead_cell && ends.any(|end| line.starts_with(end) || line.ends_with(end))
        };
        let GridRows::Lines(rows) = self.rows else {
            return self.rows.iter().find(|row| has_field(row));
        };
        let first = self.block.first.line;
        let indent = |line: &str| line.len() - line.trim_start().len();
        let shows_life_alone = shows_no_dead_cell && !self.block.spelling.has_o();
        // Words such as `true` are padded to line up. Single letters are padded only when blanks are
        // cells.
        let has_letters = row::tokens(first).all(|cell| cell.chars().count() == 1);
        let is_padded = has_letters && first.trim().len() < first.len();
        let has_blanks = |line: &str| match line.trim() {
            "" if shows_life_alone => line.len() > 1,
            _ if shows_life_alone => line.trim_end() != first.trim_end(),
            "" => is_padded && line.len() > indent(first).max(first.len() / 2),
            _ if self.block.first.width == 1 => indent(line) != indent(first),
            _ => is_padded && line.len() == first.len() && indent(line) != indent(first),
        };
        let around = split_lines(self.above).chain(split_lines(self.below));
        let mut lines = split_lines(rows).chain(around.filter(|it| row::is_blank(it)));
        lines.find(|line| has_field(line) || has_blanks(line))
    }
}
