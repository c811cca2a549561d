//! Bare lists of live cells, as `row,column`. A header can give the other order, or the size.

use super::drawing::Drawing;
use super::settings::{self, Settings};
use super::syntax::damage;
use super::syntax::pairs::{OPENING, PairOrder, on_line, words};
use super::syntax::row::{self, Row};
use super::text::{TextError, integer, split_lines};
use super::{FormatError, Note, Remedy};
use crate::life::Size;

/// Returns `true` if `line` is a title. A damaged line of numbers, such as `NaN,4`, is not a title.
pub(super) fn is_title(line: &str) -> bool {
    let words = words(line);
    let first = words.clone().next().unwrap_or_default();
    let numbers = words
        .clone()
        .filter(|word| integer(word.as_bytes()).is_some());
    let is_named = first.len() > "None".len() && !line.contains([',', ';']);
    match (2 * numbers.count()).cmp(&words.count()) {
        _ if damage::has_missing_number(line) => false,
        _ if first.is_empty() || settings::has_label(line) => true,
        _ if first.starts_with('#') => true,
        _ if first.starts_with(|it: char| it.is_ascii_digit()) => false,
        std::cmp::Ordering::Equal => is_named,
        order => order.is_lt(),
    }
}

/// Returns the lines that hold data, leaving out titles, comments and blank lines.
fn data(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = split_lines(text).skip_while(|line| is_title(line));
    lines.filter(|line| !is_comment(line) && !row::is_blank(line))
}

fn is_comment(line: &str) -> bool {
    // A line such as `#..#` is a row of a grid, and the two numbers above may be the grid's size.
    let is_data = || Row::parse(line).is_ok() || damage::has_missing_number(line);
    line.trim_start().starts_with('#') && !is_data()
}

/// Reads the settings in the titles above a list of numbers.
pub(super) fn settings_above(text: &str) -> Result<Settings<'_>, FormatError> {
    let titles = split_lines(text).take_while(|line| is_title(line));
    Settings::in_lines(titles).map_err(|error| error.located_in(text))
}

/// Returns `true` if `text` is a list of pairs. Two columns of only 0 and 1 count as a grid instead.
pub(super) fn is_list(text: &str) -> bool {
    let mut pairs = data(text).filter_map(on_line).flatten();
    let is_first_short = |line| on_line(line).is_some() || words(line).count() == 2;
    let is_pair = |line| on_line(line).is_some() || damage::has_missing_number(line);
    data(text).next().is_some_and(is_first_short)
        && data(text).skip(1).all(is_pair)
        && pairs.any(|[first, second]| first > 1 || second > 1)
}

/// The order, the size and the settings of a list, which come from the lines above its pairs.
pub(crate) struct Heading<'a> {
    pub order: PairOrder,
    /// The line that gives the numbers of rows and columns, if the list has such a line.
    pub size_line: Option<&'a str>,
    pub size: Size,
    pub settings: Settings<'a>,
}

impl<'a> Heading<'a> {
    /// Returns the lines of `text` that list live cells.
    pub fn lines_below(&self, text: &'a str) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        data(text).skip(usize::from(self.size_line.is_some()))
    }
}

pub(crate) fn heading(text: &str, asked: Option<Size>) -> Result<Heading<'_>, FormatError> {
    let mut titles = split_lines(text).take_while(|line| is_title(line));
    let order = titles.clone().find_map(PairOrder::named_in);
    let is_x_and_y = |line: &&str| words(&line.to_lowercase()).eq(["x", "y"]);
    if let (None, Some(line)) = (order, titles.find(is_x_and_y)) {
        let problem = "x can be the row or the column; write this line as row,column or column,row";
        return Err(TextError::new(line, problem).located_in(text));
    }
    let settings = settings_above(text)?;
    let written_sizes = settings.sizes();
    let asked = match written_sizes[..] {
        [only] => asked.or(Some(only)),
        _ => asked,
    };
    // If a setting gives the size, then the first pair is a cell, unless the pair repeats that size.
    let could_be_size = |(_, size): &(&str, Size)| {
        order.is_none() && (written_sizes.is_empty() || written_sizes.contains(size))
    };
    let (size_line, size) = match (size_line(text).filter(could_be_size), asked) {
        (Some((line, size)), Some(asked))
            if size.width < asked.width && size.height < asked.height =>
        {
            let problem = "this line can be the board's size or a live cell; if it is the size, \
                give no other, and if it is a cell, write row,column above it";
            return Err(TextError::new(line, problem).located_in(text));
        }
        (Some((line, size)), _) => (Some(line), size),
        (None, Some(asked)) => (None, asked),
        (None, None) => {
            let problem = "this is a list of pairs, which does not say how large the board is";
            return Err(FormatError::new(problem).with(Remedy::Size));
        }
    };
    let checked = settings.check_size(size);
    checked.map_err(|error| error.located_in(text))?;
    Ok(Heading {
        settings,
        order: order.unwrap_or_default(),
        size_line,
        size,
    })
}

/// Returns the first line and the size that the line gives, if the line is two bare numbers and all
/// later pairs fit on a board of that size.
fn size_line(text: &str) -> Option<(&str, Size)> {
    let line = data(text).next().filter(|it| !it.contains(OPENING))?;
    let [rows, columns] = on_line(line)?[0];
    let mut pairs = data(text).skip(1).filter_map(on_line).flatten().peekable();
    pairs.peek()?;
    let all_fit = pairs.all(|[row, column]| row < rows && column < columns);
    all_fit.then_some((line, Size::new(columns, rows)))
}

pub(super) fn parse(text: &str, asked: Option<Size>) -> Result<Drawing<'_>, FormatError> {
    if let Some(damaged) = data(text).find(|line| on_line(line).is_none()) {
        let expected = "a row and a column, counted from 0; correct this line, or remove it";
        return Err(TextError::found(damaged.trim(), expected).located_in(text));
    }
    let heading = heading(text, asked)?;
    let (order, size) = (heading.order, heading.size);
    let cells_on = move |line| {
        on_line(line)
            .into_iter()
            .flatten()
            .map(move |pair| order.position(pair))
    };
    for line in heading.lines_below(text) {
        if let Some(at) = cells_on(line).find(|&at| !size.contains(at)) {
            let problem = format!("cell {at} is off the {size} board, counting row,column from 0");
            let error = TextError::new(line.trim_start(), problem).located_in(text);
            return Err(error.with(Remedy::LargerSize));
        }
    }
    let lines = heading.lines_below(text);
    let mut drawing = Drawing::of_living(size, move || lines.clone().flat_map(cells_on));
    heading.settings.apply(&mut drawing, text)?;
    if heading.size_line.is_some() {
        drawing.notes.push(Note::SizeLine);
    }
    Ok(drawing)
}
