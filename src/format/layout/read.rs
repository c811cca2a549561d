//! Reading a file by a layout. The kind and the amount of white space do not matter, except where a
//! blank is a cell.

use super::{FileLayout, GridStyle, Number, PairStyle, Piece};
use crate::format::text::TextError;
use crate::format::{Drawing, FormatError, Remedy};
use crate::life::{Named, Position, Size};

impl FileLayout {
    /// Reads `text` by this layout. `asked` is the board's size, if the user gave a size.
    pub fn read(&self, text: &str, asked: Option<Size>) -> Result<Drawing<'static>, FormatError> {
        let mut file = File {
            rest: text,
            numbers: Vec::new(),
            living: Vec::new(),
            drawn: None,
        };
        let located = |fault: TextError| fault.located_in(text);
        file.read(&self.pieces).map_err(located)?;
        let stated = |number| file.number(number).map(|side| side as usize);
        let known = file.drawn.or(asked);
        let width = stated(Number::Columns).or(known.map(|size| size.width));
        let height = stated(Number::Rows).or(known.map(|size| size.height));
        let Some((width, height)) = width.zip(height) else {
            let problem = "the layout does not say how large the board is";
            return Err(FormatError::new(problem).with(Remedy::Size));
        };
        let size = Size::new(width, height);
        file.check(size).map_err(located)?;
        let count = file.number(Number::Generations);
        let living: Vec<Position> = file.living.into_iter().map(|(at, _)| at).collect();
        let mut drawing = Drawing::of_living(size, move || living.clone());
        drawing.count = count;
        Ok(drawing)
    }
}

struct File<'a> {
    rest: &'a str,
    /// Each number that was read, with its value and its place in the text.
    numbers: Vec<(Number, u64, &'a str)>,
    living: Vec<(Position, &'a str)>,
    /// The size of the grid that was read, if the layout has a grid.
    drawn: Option<Size>,
}

fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).expect("a written layout is text")
}

impl<'a> File<'a> {
    fn read(&mut self, pieces: &[Piece]) -> Result<(), TextError<'a>> {
        for piece in pieces {
            match piece {
                Piece::Text(text) => self.take_text(as_text(text))?,
                Piece::Number(number) => {
                    let at = self.rest.trim_start();
                    let value = self.take_number(&format!("the number of {}", number.name()))?;
                    self.numbers.push((*number, value, at));
                }
                Piece::Grid(style) => self.take_grid(style)?,
                Piece::Pairs(style) => self.take_pairs(style)?,
                Piece::Bits | Piece::Rle(_) => unreachable!("only a sample's layout has these"),
            }
        }
        match self.rest.trim() {
            "" => Ok(()),
            extra => Err(TextError::found(
                extra,
                "the end of the file, by the layout",
            )),
        }
    }

    fn number(&self, wanted: Number) -> Option<u64> {
        let mut numbers = self.numbers.iter();
        numbers.find(|it| it.0 == wanted).map(|it| it.1)
    }

    fn expected(&self, what: &str) -> TextError<'a> {
        match self.rest.trim_start() {
            "" => TextError::new(self.rest, format!("the file ends early; expected {what}")),
            rest => TextError::found(rest, &format!("{what}, by the layout")),
        }
    }

    fn take_text(&mut self, text: &str) -> Result<(), TextError<'a>> {
        for word in text.split_whitespace() {
            let rest = self.rest.trim_start().strip_prefix(word);
            self.rest = rest.ok_or_else(|| self.expected(&format!("'{word}'")))?;
        }
        // Take only the line ends that `text` ends with, since any blanks after them may be dead cells.
        text[text.trim_end().len()..]
            .matches('\n')
            .for_each(|_| self.take_line_end());
        Ok(())
    }

    fn take_line_end(&mut self) {
        let rest = self.rest.trim_start_matches([' ', '\t']);
        let mut ends = ["\r\n", "\n", "\r"].into_iter();
        self.rest = ends
            .find_map(|end| rest.strip_prefix(end))
            .unwrap_or(self.rest);
    }

    fn take_number(&mut self, what: &str) -> Result<u64, TextError<'a>> {
        let start = self.rest.trim_start();
        let rest = start.trim_start_matches(|it: char| it.is_ascii_digit());
        let number = start[..start.len() - rest.len()].parse();
        let number = number.map_err(|_| self.expected(what))?;
        self.rest = rest;
        Ok(number)
    }

    fn take_pairs(&mut self, style: &PairStyle) -> Result<(), TextError<'a>> {
        let population = self.number(Number::Population);
        while population != Some(self.living.len() as u64) {
            let start = self.rest;
            match self.take_pair(style) {
                Ok(at) => self.living.push((at, start.trim_start())),
                Err(fault) if population.is_some() => return Err(fault),
                Err(_) => {
                    self.rest = start;
                    break;
                }
            }
        }
        Ok(())
    }

    fn take_pair(&mut self, style: &PairStyle) -> Result<Position, TextError<'a>> {
        let [before, within, after] = &style.around;
        self.take_text(before)?;
        let start = self.rest.trim_start();
        let first = self.take_number("a live cell")?;
        self.take_text(within)?;
        let second = self.take_number("a live cell")?;
        if !within.contains('\n') && start[..start.len() - self.rest.len()].contains(['\n', '\r']) {
            return Err(TextError::new(
                start,
                "expected both numbers of a cell on one line",
            ));
        }
        self.take_text(after)?;
        Ok(style.order.position([first as usize, second as usize]))
    }

    fn take_grid(&mut self, style: &GridStyle) -> Result<(), TextError<'a>> {
        let stated = |number| self.number(number).map(|side| side as usize);
        let (columns, rows) = (stated(Number::Columns), stated(Number::Rows));
        let has_blanks = style.dead.trim_ascii().is_empty();
        let mut size = Size::new(columns.unwrap_or(0), 0);
        while rows != Some(size.height) && !self.rest.is_empty() {
            let (start, living) = (self.rest, self.living.len());
            if !has_blanks {
                self.rest = self.rest.trim_start();
            }
            let cells = self.take_row(style, size.height, columns);
            // An editor may have stripped the last dead cells.
            let is_short = has_blanks && (cells > 0 || self.rest.starts_with(['\n', '\r']));
            let is_first = size.width == 0 && cells > 0;
            if cells != size.width && !is_first && !is_short {
                if rows.is_some() || size.height == 0 {
                    let (live, dead) = (as_text(&style.live), as_text(&style.dead));
                    return Err(self.expected(&format!("one more cell, '{live}' or '{dead}'")));
                }
                self.rest = start;
                self.living.truncate(living);
                break;
            }
            size = Size::new(size.width.max(cells), size.height + 1);
            self.take_line_end();
        }
        self.drawn = Some(size);
        Ok(())
    }

    /// Takes the cells of one row, up to `most`, and returns how many were taken.
    fn take_row(&mut self, style: &GridStyle, row: usize, most: Option<usize>) -> usize {
        let has_blanks = style.dead.trim_ascii().is_empty();
        let between = as_text(&style.between_cells);
        // Try the longer mark first, since the longer mark may begin with the shorter mark.
        let mut marks = [(as_text(&style.live), true), (as_text(&style.dead), false)];
        marks.sort_by_key(|(mark, _)| std::cmp::Reverse(mark.len()));
        let mut column = 0;
        while Some(column) != most {
            let cell = match column {
                0 => Some(self.rest),
                _ if has_blanks => self.rest.strip_prefix(between),
                _ => {
                    let rest = self.rest.trim_start_matches([' ', '\t']);
                    let rest = rest.strip_prefix(between.trim_matches([' ', '\t']));
                    rest.map(|rest| rest.trim_start_matches([' ', '\t']))
                }
            };
            let take = |&(mark, is_live): &(&str, bool)| Some((cell?.strip_prefix(mark)?, is_live));
            let Some((rest, is_live)) = marks.iter().find_map(take) else {
                break;
            };
            if is_live {
                self.living.push((Position { row, column }, self.rest));
            }
            self.rest = rest;
            column += 1;
        }
        column
    }

    /// Checks that the numbers agree with each other, and with the cells.
    fn check(&self, size: Size) -> Result<(), TextError<'a>> {
        let found = self.drawn.unwrap_or(size);
        for &(number, value, at) in &self.numbers {
            let real = match number {
                Number::Rows => found.height as u64,
                Number::Columns => found.width as u64,
                Number::Population => self.living.len() as u64,
                _ => self.number(number).unwrap_or(value),
            };
            if value != real {
                let problem = format!(
                    "this says {value} for {}, but the file has {real}",
                    number.name()
                );
                return Err(TextError::new(at, problem));
            }
        }
        match self.living.iter().find(|(at, _)| !size.contains(*at)) {
            Some((cell, at)) => Err(TextError::new(
                at,
                format!("cell {cell} is off the {size} board"),
            )),
            None => Ok(()),
        }
    }
}
