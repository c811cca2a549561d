//! Bare lists of live cells, as `row,column`. A header can give the other order, or the size.

use super::course::row::{self, Row};
use super::drawing::{Drawing, Frame};
use super::settings::{self, WrittenSettings};
use super::text::{TextError, integer, split_lines};
use super::{FormatError, Note, Remedy, damage};
use crate::life::{Position, Size, State};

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
    let words = line.split(|it| row::is_separator(it) || it == '(' || it == ')');
    words.filter(|word| !word.is_empty())
}

/// The pairs on a line: one, or any number in brackets. `None` if it has anything else.
pub(crate) fn on_line(line: &str) -> Option<Vec<[usize; 2]>> {
    let number = |word: &str| match word.as_bytes() {
        // `01` is two cells.
        [b'0', _, ..] | [b'+' | b'-', ..] => None,
        digits => usize::try_from(integer(digits)?).ok(),
    };
    let numbers: Vec<usize> = words(line).map(number).collect::<Option<_>>()?;
    let (pairs, odd_one) = numbers.as_chunks::<2>();
    let brackets = line.matches(['(', '[', '{']).count();
    let is_list = pairs.len() == 1 || (pairs.len() > 1 && brackets >= pairs.len());
    (is_list && odd_one.is_empty()).then(|| pairs.to_vec())
}

/// Whether the line is text that could not be a damaged line of numbers, such as `NaN,4`.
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

/// The lines that hold data: no titles, comments or blank lines.
pub(crate) fn data(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = split_lines(text).skip_while(|line| is_title(line));
    lines.filter(|line| !is_comment(line) && !row::is_blank(line))
}

fn is_comment(line: &str) -> bool {
    // Below two numbers, `#..#` is a row of a grid.
    let is_data = || Row::parse(line).is_ok() || damage::has_missing_number(line);
    line.trim_start().starts_with('#') && !is_data()
}

/// Reads the settings in the titles above a list of numbers.
pub(super) fn settings_above(text: &str) -> Result<WrittenSettings<'_>, FormatError> {
    let titles = split_lines(text).take_while(|line| is_title(line));
    WrittenSettings::in_lines(titles).map_err(|error| error.located_in(text))
}

/// Whether the text is a list of pairs. Two columns of 0 and 1 are a grid, and no list.
pub(super) fn is_list(text: &str) -> bool {
    let mut pairs = data(text).filter_map(on_line).flatten();
    let is_first_short = |line| on_line(line).is_some() || words(line).count() == 2;
    let is_pair = |line| on_line(line).is_some() || damage::has_missing_number(line);
    data(text).next().is_some_and(is_first_short)
        && data(text).skip(1).all(is_pair)
        && pairs.any(|[first, second]| first > 1 || second > 1)
}

/// What stands above the pairs.
pub(crate) struct PairsHeading<'a> {
    pub order: PairOrder,
    /// The line of rows and columns, if there is one.
    pub size_line: Option<&'a str>,
    pub size: Size,
    pub settings: WrittenSettings<'a>,
}

pub(crate) fn heading(text: &str, asked: Option<Size>) -> Result<PairsHeading<'_>, FormatError> {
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
    // Below a size in words, the first pair is a cell, unless it repeats that size.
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
    Ok(PairsHeading {
        settings,
        order: order.unwrap_or_default(),
        size_line,
        size,
    })
}

/// The first line, if it is two bare numbers that make a board for all the pairs below it.
fn size_line(text: &str) -> Option<(&str, Size)> {
    let line = data(text)
        .next()
        .filter(|it| !it.contains(['(', '[', '{']))?;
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
    let PairsHeading {
        order,
        size_line,
        size,
        settings,
    } = heading(text, asked)?;
    let lines = data(text).skip(usize::from(size_line.is_some()));
    for line in lines.clone() {
        let error = |problem| TextError::new(line.trim_start(), problem).located_in(text);
        let pairs = on_line(line).into_iter().flatten();
        let mut cells = pairs.map(|pair| order.position(pair));
        if let Some(at) = cells.find(|&at| !size.contains(at)) {
            let problem = format!("cell {at} is off the {size} board, counting row,column from 0");
            return Err(error(problem).with(Remedy::LargerSize));
        }
    }
    let mut drawing = Drawing::new(size, Frame::Board, move |canvas| {
        let pairs = lines.clone().filter_map(on_line).flatten();
        let mut cells = pairs.map(|pair| order.position(pair));
        cells.try_for_each(|at| canvas.put(at.row, at.column, State::Live))
    });
    settings.apply(&mut drawing, text)?;
    if size_line.is_some() {
        drawing.notes.push(Note::SizeLine);
    }
    Ok(drawing)
}
