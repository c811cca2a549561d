//! The boards in the output of someone's own Life program.
//!
//! The board's size is known, which removes most ambiguity. If an answer can still be read in several
//! ways, every way is kept. `Reading::choose` then picks one way for all of a program's answers.
//!
//! A program in an endless loop can print a huge output, so no memory is kept for each line.

mod blanks;
mod grids;
mod marks;
mod pairs;
mod reading;
mod row;
mod screen;
#[cfg(test)]
mod tests;

use self::reading::Candidate;
pub(crate) use self::reading::Reading;
use self::screen::CursorUse;
use crate::format::text::{self, after, before, parse_count};
use crate::format::{Drawing, Reader, pnm};
use crate::life::{Grid, Size};

/// The most boards that are kept in `Answer::earlier`.
const MOST_EARLIER: usize = 100_000;
/// A longer output is refused, since each line takes about a microsecond to read.
const MOST_LINES: usize = 10_000_000;

#[derive(Clone, Default)]
pub(crate) struct Answer {
    /// Each way to read the last board, the likeliest first. A candidate may have the wrong size.
    candidates: Vec<Candidate>,
    /// The mark that every cell of the last board is written with, if the cells are all alike.
    only_mark: Option<String>,
    /// The boards that were printed before the last board.
    pub earlier: Vec<Grid>,
    /// The N of the last `The final configuration (N):`.
    pub heading: Option<u64>,
}

impl Answer {
    /// Like `read`, but leaves out the earlier boards, which saves time on a long log.
    pub fn read_last(bytes: Vec<u8>, expected: Size) -> Result<Answer, String> {
        let room = 100_000 + 100 * expected.cells();
        let start = bytes
            .len()
            .checked_sub(room)
            .filter(|_| bytes.first().is_some_and(u8::is_ascii));
        let end = start.filter(|_| !pnm::is_image(&bytes)).and_then(|start| {
            let first_line = start + memchr::memchr(b'\n', &bytes[start..])? + 1;
            Answer::read(bytes[first_line..].to_vec(), expected).ok()
        });
        let is_whole = |answer: &Answer| answer.candidates[0].is_sure_grid(expected);
        let mut answer = match end.filter(is_whole) {
            Some(answer) => answer,
            None => Answer::read(bytes, expected)?,
        };
        answer.earlier = Vec::new();
        Ok(answer)
    }

    /// Reads a program's output. The error says why the output is unreadable.
    pub fn read(mut bytes: Vec<u8>, expected: Size) -> Result<Answer, String> {
        if pnm::is_image(&bytes) {
            return Answer::of_images(&bytes, expected);
        }
        if bytes.starts_with(b"#CXRLE") {
            let drawing = Reader::new().measure(&mut bytes, "");
            let drawing = drawing.map_err(|error| error.to_string())?;
            return Ok(Answer::of(paint(&drawing, expected)?));
        }
        let text = text::decode(bytes).map_err(|error| error.to_string())?;
        let answer = match CursorUse::of(&text) {
            CursorUse::Plain => return Answer::of_text(text, expected),
            CursorUse::FewJumps => Answer::of_text(text, expected),
            CursorUse::Draws { afterwards } => Answer::of_text(afterwards.to_owned(), expected),
        };
        let has_the_size = |answer: &Answer| answer.candidates[0].grid.size() == expected;
        answer
            .ok()
            .filter(has_the_size)
            .ok_or(screen::DRAWS.to_owned())
    }

    fn of_text(mut text: String, expected: Size) -> Result<Answer, String> {
        if text.is_empty() {
            return Err("it is empty".to_owned());
        }
        let is_coloured = text.contains('\x1b');
        text = plain(text);
        let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count();
        if lines > MOST_LINES {
            return Err(format!(
                "it has {lines} lines, and the limit is {MOST_LINES}; print less"
            ));
        }
        let mut answer = Answer::find(&text, expected)?;
        if is_coloured && answer.shows_only_colour() {
            let advice = "print one character for live, and another for dead";
            return Err(format!("its cells seem to differ only in colour; {advice}"));
        }
        answer.heading = text.lines().rev().find_map(heading);
        Ok(answer)
    }

    fn of(grid: Grid) -> Answer {
        Answer {
            candidates: vec![Candidate::new(Reading::Usual, grid)],
            ..Answer::default()
        }
    }

    fn of_images(file: &[u8], expected: Size) -> Result<Answer, String> {
        let mut earlier = Vec::new();
        let mut rest = file;
        loop {
            let next = pnm::parse_next(file, rest);
            let (drawing, after) = next.map_err(|error| error.to_string())?;
            let grid = paint(&drawing, expected)?;
            if after.is_empty() {
                return Ok(Answer {
                    earlier,
                    ..Answer::of(grid)
                });
            }
            if earlier.len() < MOST_EARLIER {
                earlier.push(grid);
            }
            rest = after;
        }
    }

    fn find(text: &str, expected: Size) -> Result<Answer, String> {
        let grids = grids::find(text, expected);
        let below = grids.last_whole_line.map_or(text, |line| after(line, text));
        let mut others = blanks::find(below, text, expected);
        others.extend(pairs::find(below, text, expected));
        let is_sure = others.iter().any(|other| other.doubt.is_none());
        let mut answer = match (grids.damaged, grids.whole) {
            (Some(damaged), _) if !is_sure && !others.iter().any(Candidate::is_drawn) => damaged?,
            (None, Some(whole)) => whole,
            _ => Answer::default(),
        };
        answer.candidates.extend(others);
        if answer.candidates.is_empty() {
            return Err(no_grid(expected));
        }
        Ok(answer)
    }

    /// Returns `true` if the cells would look alike without colour: they are all blanks, or all the
    /// same mark. A tiny board of a known mark does not count, and neither does a mark that means dead.
    fn shows_only_colour(&self) -> bool {
        let first = &self.candidates[0];
        let population = first.grid.population();
        let is_one_mark = self.only_mark.is_some() && (population > 4 || first.doubt.is_some());
        is_one_mark || (first.is_drawn() && population == 0)
    }
}

fn no_grid(expected: Size) -> String {
    format!("no grid found; expected {expected} cells, such as X and O")
}

/// Refuses a board that is far larger than `expected`. A board whose size is only a little wrong is
/// kept.
fn check_size(size: Size, expected: Size) -> Result<(), String> {
    if size.cells() > 4 * expected.cells() + Size::new(100, 100).cells() {
        return Err(format!("the grid is {size}, and the start is {expected}"));
    }
    Ok(())
}

fn paint(drawing: &Drawing, expected: Size) -> Result<Grid, String> {
    check_size(drawing.size(), expected)?;
    let grid = drawing.paint(drawing.size());
    grid.map_err(|error| error.to_string())
}

/// Removes colours, makes every line end LF, and turns box-drawing characters into bars.
fn plain(mut text: String) -> String {
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        // Replace a second time, since a program that prints "\r\n" on Windows writes "\r\r\n".
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    if text.contains('\x1b') {
        text = anstream::adapter::strip_str(&text).to_string();
    }
    let is_box_drawing = |character| ('\u{2500}'..='\u{257f}').contains(&character);
    if !text.is_ascii() && text.contains(is_box_drawing) {
        text = text.replace(is_box_drawing, "|");
    }
    text
}

fn heading(line: &str) -> Option<u64> {
    const WORDS: &str = "final configuration";
    if !(WORDS.len()..1000).contains(&line.len()) || !line.contains('(') {
        return None;
    }
    let line = line.to_ascii_lowercase();
    let (_, rest) = line.split_once(WORDS)?;
    let (number, _) = rest.trim_start().strip_prefix('(')?.split_once(')')?;
    parse_count(number.trim())
}

/// Returns `true` if the heading above the lines `first` to `last` appears again below them, ignoring
/// numbers. In that case the program printed one more board, which had no live cells to show.
fn heading_recurs(first: &str, last: &str, text: &str) -> bool {
    fn letters(line: &str) -> impl Iterator<Item = u8> {
        line.bytes().filter(u8::is_ascii_alphabetic)
    }
    let mut above = before(first, text).lines();
    let Some(heading) = above.rfind(|line| letters(line).next().is_some()) else {
        return false;
    };
    let mut below = after(last, text).lines();
    below.any(|line| letters(line).eq(letters(heading)))
}
