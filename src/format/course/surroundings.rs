//! The lines above and below the rows. Each line must be a header, a known setting, or text that could
//! not be a row. Any other line is an error.

use std::collections::HashSet;

use super::rows::{Block, GridRows, Parts};
use crate::format::settings::{Settings, agreed_count, in_either_order};
use crate::format::syntax::row::{self, Row, Tokens, filled_lines};
use crate::format::syntax::{damage, labels, spelling};
use crate::format::text::{TextError, after, split_lines};
use crate::life::Size;

/// The numbers around a grid, as they stand in the text.
#[derive(Default)]
pub(crate) struct Header<'a> {
    /// The height and the width, in either order.
    pub sides: Option<[&'a str; 2]>,
    /// The side of a square grid, when the other number is the count.
    pub side: Option<&'a str>,
    /// The generation count may stand above the rows, below them, or in both places.
    pub counts: Vec<&'a str>,
    pub count: Option<u64>,
    pub settings: Settings<'a>,
}

/// Returns each size that the lines above a grid could mean.
pub(super) fn stated_sizes(above: &str) -> Vec<Size> {
    let lines: Vec<Vec<&str>> = split_lines(above).filter_map(row::numbers).collect();
    let mut sizes: Vec<Size> = readings(&lines).iter().flat_map(Header::sizes).collect();
    if let Ok(settings) = Settings::in_lines(split_lines(above)) {
        sizes.extend(settings.sizes());
    }
    sizes
}

/// Returns each way to read the numbers above a grid as a size and a count, the likeliest way first.
fn readings<'a>(lines: &[Vec<&'a str>]) -> Vec<Header<'a>> {
    let header = |sides, side, counts: &[&'a str]| Header {
        sides,
        side,
        counts: counts.to_vec(),
        ..Header::default()
    };
    match lines.concat()[..] {
        [] => vec![header(None, None, &[])],
        [count] => vec![header(None, None, &[count])],
        [a, b] => vec![header(Some([a, b]), None, &[]), header(None, Some(a), &[b])],
        [a, b, c] if lines[0].len() == 1 && lines[1].len() == 2 => vec![
            header(Some([b, c]), None, &[a]),
            header(Some([a, b]), None, &[c]),
        ],
        [a, b, c] => vec![header(Some([a, b]), None, &[c])],
        _ => Vec::new(),
    }
}

impl Header<'_> {
    fn sizes(&self) -> Vec<Size> {
        in_either_order(self.sides.or(self.side.map(|side| [side, side])))
    }

    fn fits(&self, size: Size) -> bool {
        let sizes = self.sizes();
        sizes.is_empty() || sizes.contains(&size)
    }
}

pub(super) fn read<'a>(parts: &Parts<'a>, size: Size) -> Result<Header<'a>, TextError<'a>> {
    let mut settings = Settings::default();
    let numbers = read_above(parts, &mut settings)?;
    let mut readings = readings(&numbers).into_iter();
    let Some(mut header) = readings.find(|header| header.fits(size)) else {
        // A damaged row also makes the grid too short. An error about that row is more helpful.
        let next = filled_lines(parts.below).next();
        return Err(match next.filter(|line| parts.block.could_be_row(line)) {
            Some(line) => parts.block.bad_row(line),
            None => wrong_size(&numbers.concat(), size),
        });
    };
    if header.side.is_none() && settings.check_size(size).is_ok() {
        header.sides = header.sides.or(settings.written_sides());
    }
    header.settings = settings;
    read_below(parts, &mut header)?;
    header.settings.check_size(size)?;
    header.counts.append(&mut header.settings.counts);
    header.count = agreed_count(&header.counts, None)?;
    Ok(header)
}

/// Returns the numbers above the grid, line by line.
fn read_above<'a>(
    parts: &Parts<'a>,
    settings: &mut Settings<'a>,
) -> Result<Vec<Vec<&'a str>>, TextError<'a>> {
    let block = &parts.block;
    let mut all: Vec<Vec<&str>> = Vec::new();
    for line in filled_lines(parts.above) {
        let are_labels = labels::count_columns(line) == Some(block.first.width)
            && (!block.first.cells_touch || matches!(parts.rows, GridRows::Labelled(_)));
        if are_labels || settings.read_line(line)? {
            continue;
        }
        // Text above the size is a title, even if the text looks like a damaged row.
        let has_header_below = || !stated_sizes(after(line, parts.above)).is_empty();
        let is_text = Row::parse(line).is_err() && row::numbers(line).is_none();
        if block.could_be_row(line) && !(is_text && has_header_below()) {
            return Err(block.bad_row(line));
        }
        all.extend(row::numbers(line));
        if let Some(extra) = all.concat().get(3) {
            let problem = "too many numbers above the grid; expected its size and a count";
            return Err(TextError::new(extra, problem));
        }
    }
    Ok(all)
}

fn wrong_size<'a>(numbers: &[&'a str], size: Size) -> TextError<'a> {
    let (a, b) = (numbers[0], numbers[1]);
    let problem = format!("the size {a} by {b} does not match the {size} grid below");
    TextError::new(a, format!("{problem}; correct the size or the rows"))
}

fn read_below<'a>(parts: &Parts<'a>, header: &mut Header<'a>) -> Result<(), TextError<'a>> {
    let block = &parts.block;
    let counts_above = header.counts.len();
    let mut lines = split_lines(parts.below);
    // The rest of the last row's line, such as the `, dtype=int8)` that follows a list.
    let tail = lines.next().filter(|tail| !row::is_comment(tail));
    let mut words = row::words(row::without_comment(tail.unwrap_or_default()));
    if let Some(cells) = words.find(|word| Row::parse(word).is_ok()) {
        return Err(TextError::found(
            cells,
            "the end of the line, after the list",
        ));
    }
    header.settings.read_line(tail.unwrap_or_default())?;
    let mut is_in_notes = false;
    for line in lines.filter(|line| !row::is_blank(line)) {
        if header.settings.read_line(line)? || is_in_notes {
            continue;
        }
        let could_be_row = block.could_be_row(line);
        let is_one_more_row = Row::parse(line).is_ok_and(|row| block.could_have(&row));
        match row::numbers(line).as_deref() {
            Some(&[count]) if !could_be_row && header.counts.len() == counts_above => {
                header.counts.push(count);
            }
            // The size shows that no row is missing, so these are notes.
            _ if header.sides.is_some() && !is_one_more_row => is_in_notes = true,
            _ if could_be_row => return Err(block.bad_row(line)),
            _ if header.side.is_some() || row::is_ruler(line) => {}
            _ => {
                let expected = "a row, or the count; remove this line, or give the grid's size \
                    above it";
                return Err(TextError::found(line.trim(), expected));
            }
        }
    }
    Ok(())
}

impl Block<'_> {
    /// Returns `true` if `line` could be a damaged row of this grid, or could contain a row.
    fn could_be_row(&self, line: &str) -> bool {
        if damage::has_missing_number(line) {
            return true;
        }
        if let Some(typed) = damage::uncorrected(line) {
            return self.could_be_row(&typed);
        }
        if let Some(numbers) = row::numbers(line) {
            return self.could_be_digits(&numbers);
        }
        match self.first.cells_touch {
            true => self.could_be_cells(line, row::characters(row::without_comment(line))),
            // Try both ways of cutting the line, since a stray word can make its commas look like
            // decimal commas.
            false => [row::tokens(line), row::words(line)]
                .into_iter()
                .any(|it| self.could_be_cells(line, it)),
        }
    }

    fn could_be_cells(&self, line: &str, tokens: Tokens) -> bool {
        let own = self.spelling.for_another_row();
        let is_cell = |token: &&str| spelling::symbol(token).is_some_and(|symbol| own.has(symbol));
        let cells = tokens.clone().filter(is_cell).count();
        if row::is_ruler(line) && cells == 0 {
            return false;
        }
        let width = self.first.width;
        let length = tokens.clone().count();
        // A row has two kinds of cell, so three different words or signs make a title.
        let is_title = || {
            let others: HashSet<&str> = tokens.clone().filter(|it| !is_cell(it)).collect();
            let is_text = others.len() >= 3 && line.contains(char::is_alphabetic);
            is_text || line.trim_end().ends_with(['=', ':', '('])
        };
        let mut run = 0;
        let holds_a_row = tokens.clone().any(|token| {
            run = if is_cell(&token) { run + 1 } else { 0 };
            run >= width
        });
        let is_mostly_cells = 2 * cells > length && (2 * cells >= width || !self.first.cells_touch);
        let has_every_cell = cells + 1 >= width && 3 * cells >= length;
        let is_as_long = length == width && !is_title();
        let is_all_cells = row::characters(line).all(|it| spelling::symbol(it).is_some());
        Row::parse(line).is_ok()
            || is_all_cells
            || holds_a_row
            || is_mostly_cells
            || has_every_cell
            || is_as_long
    }

    /// Returns `true` if `numbers` could be a row of 1s and 0s with a typo.
    fn could_be_digits(&self, numbers: &[&str]) -> bool {
        let width = self.first.width;
        let strays = numbers.concat().replace(['0', '1'], "").len();
        let has_digits = self.spelling.has(b'0') || self.spelling.has(b'1');
        match numbers {
            _ if !has_digits => false,
            [word] if self.first.cells_touch || width <= 2 => match strays {
                0 => 2 * word.len() > width || word.len() + 1 == width,
                _ => word.len() >= width && 3 * strays <= word.len(),
            },
            [_] => false,
            _ => strays == 0 && numbers.iter().all(|word| word.len() == 1) && width > 1,
        }
    }
}
