//! The blanks of a grid, in any spelling.

use super::form::{Blank, Form, Place};
use crate::format::course::respell::{self, Respeller};
use crate::format::course::{blanks, row};
use crate::format::text::{Line, excerpt, parse_count, place_of, raw_lines};
use crate::format::{FormatError, Snapshot};
use crate::life::Grid;

/// Live and dead, for a sample that shows only one of them.
const USUAL_SPELLINGS: [(&str, &str); 5] = [
    ("X", "O"),
    ("x", "o"),
    ("1", "0"),
    ("true", "false"),
    ("True", "False"),
];

/// Where the cells of a board might be, and how they are written.
struct Cells {
    text: Vec<u8>,
    places: Vec<Place>,
    live: Option<Vec<u8>>,
    dead: Option<Vec<u8>>,
}

pub(super) fn guesses(text: &[u8], start: &Snapshot) -> Result<Vec<Form>, FormatError> {
    // More would only be the same rows, shifted along a board that has one state.
    const MOST_GUESSES: usize = 4;
    let mut found: Vec<Cells> = written_out(text, &start.grid).take(MOST_GUESSES).collect();
    found.extend(among_blanks(text, &start.grid));
    let was_found = !found.is_empty();
    let forms: Vec<Form> = found
        .into_iter()
        .filter_map(|cells| cells.form(start))
        .collect();
    if was_found && forms.is_empty() {
        let problem = "it does not show how both a live cell and a dead one are written";
        return Err(FormatError::new(format!("{problem}; add one of each")));
    }
    Ok(forms)
}

/// Each run of cells that begins a line, and spells `board`.
fn written_out<'a>(text: &'a [u8], board: &'a Grid) -> impl Iterator<Item = Cells> + 'a {
    let respeller = Respeller::new(text);
    let mut places = Vec::new();
    let mut line_starts = Vec::new();
    for line in raw_lines(text) {
        let is_between = |byte: &u8| row::is_separator(*byte) || b"{}".contains(byte);
        let words = line.bytes.split(is_between);
        let cells = words.flat_map(|word| cells_in(word, &respeller));
        line_starts.push(places.len());
        places.extend(cells.map(|cell| place_of(cell, text)));
    }
    line_starts.dedup();
    line_starts.into_iter().filter_map(move |first| {
        let places = places.get(first..first + board.size().cells())?;
        Cells::spelling(text, places, board)
    })
}

/// None, unless the word is nothing but cells.
fn cells_in<'a>(word: &'a [u8], respeller: &Respeller) -> Vec<&'a [u8]> {
    let Ok(letters) = str::from_utf8(word) else {
        return Vec::new();
    };
    if respell::whole_word(letters).is_some() {
        return vec![word];
    }
    let mut cells: Vec<Place> = Vec::new();
    for (start, character) in letters.char_indices() {
        let end = start + character.len_utf8();
        match cells.last_mut() {
            Some(cell) if character == respell::AS_EMOJI => cell.end = end,
            _ if respeller.cell(character).is_some() => cells.push(start..end),
            _ => return Vec::new(),
        }
    }
    cells.into_iter().map(|cell| &word[cell]).collect()
}

/// Rows that have lost their trailing blanks get them back, which a program can only find easier.
fn among_blanks(text: &[u8], board: &Grid) -> Option<Cells> {
    let lines: Vec<Line> = raw_lines(text).collect();
    let mut guesses = lines.windows(board.height());
    guesses.find_map(|rows| {
        [1, 2].into_iter().find_map(|pitch| {
            let mut padded = Vec::new();
            let mut places = Vec::new();
            let mut copied = 0;
            for row in rows {
                let drawn = blanks::unframed(row.bytes);
                blanks::sample(drawn, board.width(), 0, pitch)?;
                let drawn = place_of(drawn, text);
                padded.extend(&text[copied..drawn.end]);
                copied = drawn.end;
                let first = padded.len() - drawn.len();
                let starts = (first..).step_by(pitch).take(board.width());
                places.extend(starts.map(|start| start..start + 1));
                padded.resize(padded.len().max(places.last()?.end), b' ');
            }
            padded.extend(&text[copied..]);
            let cells = Cells::spelling(&padded, &places, board)?;
            (cells.dead.as_deref() == Some(b" ")).then_some(cells)
        })
    })
}

impl Cells {
    /// `None` if a live cell and a dead one would be written alike.
    fn spelling(text: &[u8], places: &[Place], board: &Grid) -> Option<Cells> {
        let mut live = None;
        let mut dead = None;
        for (place, state) in places.iter().zip(board.cells()) {
            let written = &text[place.clone()];
            let (own, other) = match state.is_alive() {
                true => (&mut live, dead),
                false => (&mut dead, live),
            };
            if other == Some(written) {
                return None;
            }
            own.get_or_insert(written);
        }
        Some(Cells {
            text: text.to_vec(),
            places: places.to_vec(),
            live: live.map(<[u8]>::to_vec),
            dead: dead.map(<[u8]>::to_vec),
        })
    }

    /// `None` if there is no telling how the other state is written.
    fn form(mut self, start: &Snapshot) -> Option<Form> {
        let (mut live, mut dead) = self.both_spellings()?;
        let width = live.len().max(dead.len());
        if self.take_in_padding(width) {
            live.resize(width, b' ');
            dead.resize(width, b' ');
        }
        let counts = self.count_places(start).into_iter();
        let counts = counts.map(|place| (place, Blank::Count));
        let cells = self.places.into_iter().zip((0..).map(Blank::Cell));
        Some(Form::new(&self.text, cells.chain(counts)).spelled(live, dead))
    }

    fn both_spellings(&self) -> Option<(Vec<u8>, Vec<u8>)> {
        if let (Some(live), Some(dead)) = (&self.live, &self.dead) {
            return Some((live.clone(), dead.clone()));
        }
        let mut usual = USUAL_SPELLINGS
            .iter()
            .map(|&(live, dead)| (live.into(), dead.into()));
        usual.find(|(live, dead)| {
            self.live.as_ref() == Some(live) || self.dead.as_ref() == Some(dead)
        })
    }

    /// Where columns are lined up, as in `true  false`, a short word's padding is part of it.
    fn take_in_padding(&mut self, width: usize) -> bool {
        let text = &self.text;
        let ends_line = |place: &Place| matches!(text.get(place.end), None | Some(b'\r' | b'\n'));
        let is_padded = |place: &Place| {
            let padding = text.get(place.end..=place.start + width);
            padding.is_some_and(|padding| padding.iter().all(|&byte| byte == b' '))
        };
        let mut short: Vec<&mut Place> = self
            .places
            .iter_mut()
            .filter(|place| place.len() < width && !ends_line(place))
            .collect();
        let is_lined_up = !short.is_empty() && short.iter().all(|place| is_padded(place));
        if is_lined_up {
            for place in &mut short {
                place.end = place.start + width;
            }
        }
        is_lined_up
    }

    /// The last number above the board, unless it is part of the size, and the first below it.
    fn count_places(&self, start: &Snapshot) -> Vec<Place> {
        let lines = raw_lines(&self.text).filter(|&line| row::is_numeric(line));
        let words = lines.flat_map(Line::words).map(|(_, word)| word);
        let numbers = words.map(|word| place_of(word, &self.text));
        let board = self.places[0].start..self.places[self.places.len() - 1].end;
        let mut above: Vec<Place> = numbers.clone().filter(|it| it.end <= board.start).collect();
        let below = numbers.clone().find(|it| it.start >= board.end);

        let value = |place: &Place| parse_count(&excerpt(&self.text[place.clone()], 30));
        let values: Vec<u64> = above.iter().filter_map(value).collect();
        let (width, height) = (start.grid.width() as u64, start.grid.height() as u64);
        if values == [width, height] || values == [height, width] {
            above.clear();
        }
        let places = [above.pop(), below].into_iter().flatten();
        places
            .filter(|place| value(place) == start.generations_to_run)
            .collect()
    }
}
