//! Finding the places of a sample's board and numbers in its file, and the style that they are written
//! in.

use std::ops::Range;

use crate::format::course::{Table, blanks};
use crate::format::layout::{FileLayout, GridStyle, Number, PairStyle, Piece};
use crate::format::pairs::heading;
use crate::format::pnm::{self, Pixels};
use crate::format::syntax::pairs::{self, PairOrder};
use crate::format::text::{line_end, parse_count, place_of};
use crate::format::{Format, FormatError, Snapshot, coordinates};
use crate::life::{Size, State};

type ByteRange = Range<usize>;

/// The usual text for a live cell and a dead cell. A sample that shows only one state gets the other
/// from here.
const USUAL_SPELLINGS: [(&str, &str); 5] = [
    ("X", "O"),
    ("x", "o"),
    ("1", "0"),
    ("true", "false"),
    ("True", "False"),
];

pub(super) fn layout(
    file: &[u8],
    format: Format,
    asked: Option<Size>,
    start: &Snapshot,
) -> Result<FileLayout, FormatError> {
    let text = || str::from_utf8(file).expect("it has been decoded");
    match format {
        Format::Coordinates => Ok(coordinate_list(text())),
        Format::Pairs => bare_pairs(text(), asked),
        Format::Pbm | Format::Pgm | Format::Ppm => image(file, start.grid.width()),
        Format::Rle => Ok(FileLayout {
            pieces: vec![Piece::Rle(start.clone().into())],
        }),
        _ => grid(text(), asked),
    }
}

pub(super) fn uneven() -> FormatError {
    let problem = "cannot tell where its cells stand, so as to write other boards";
    FormatError::new(format!(
        "{problem}; give a sample with full, even rows, or its --layout"
    ))
}

/// Returns a layout of `file` in which each byte range of `places` is replaced by its piece.
fn replacing(file: &[u8], mut places: Vec<(ByteRange, Piece)>) -> FileLayout {
    places.sort_by_key(|(place, _)| place.start);
    let mut pieces = Vec::new();
    let mut copied = 0;
    for (place, piece) in places {
        pieces.extend([Piece::Text(file[copied..place.start].to_vec()), piece]);
        copied = place.end;
    }
    pieces.push(Piece::Text(file[copied..].to_vec()));
    FileLayout { pieces }
}

fn grid(text: &str, asked: Option<Size>) -> Result<FileLayout, FormatError> {
    // Rows that have lost their last blanks get them back. Full rows are never harder for a program to
    // read.
    let filled = blanks::fill_in(text, asked)?;
    let text = filled.as_deref().unwrap_or(text);
    let table = Table::read(text, asked).map_err(|_| uneven())?;
    let (live, mut dead) = spelling(&table)?;
    if filled.is_some() {
        dead = " ";
    }
    let cells: Vec<ByteRange> = table.cells().map(|(it, _)| place_of(it, text)).collect();
    let mut style = spacing(text.as_bytes(), &cells, table.size.width);
    style.live = live.into();
    style.dead = dead.into();
    if is_lined_up(&cells, table.size.width) {
        let length = live.len().max(dead.len());
        style.live.resize(length, b' ');
        style.dead.resize(length, b' ');
    }
    let mut places = vec![(span(&cells), Piece::Grid(style))];
    let counts = table.header.counts.iter();
    places.extend(counts.map(|count| (place_of(count, text), Piece::Number(Number::Generations))));
    if let Some([first, second]) = table.header.sides {
        let mut sides = [place_of(first, text), place_of(second, text)];
        if parse_count(first) != Some(table.size.height as u64) {
            sides.reverse();
        }
        places.extend(rows_and_columns(sides));
    }
    Ok(replacing(text.as_bytes(), places))
}

fn rows_and_columns([rows, columns]: [ByteRange; 2]) -> [(ByteRange, Piece); 2] {
    [
        (rows, Piece::Number(Number::Rows)),
        (columns, Piece::Number(Number::Columns)),
    ]
}

/// Returns the text of a live cell and of a dead cell.
fn spelling<'a>(table: &Table<'a>) -> Result<(&'a str, &'a str), FormatError> {
    let first = |wanted| Some(table.cells().find(|&(_, state)| state == wanted)?.0);
    let (live, dead) = (first(State::Live), first(State::Dead));
    let mut usual = USUAL_SPELLINGS.into_iter();
    let usual = usual.find(|usual| live == Some(usual.0) || dead == Some(usual.1));
    live.zip(dead).or(usual).ok_or_else(|| {
        let problem = "it does not show how both a live cell and a dead one are written";
        FormatError::new(format!("{problem}; add one of each"))
    })
}

/// Returns `true` if short words are padded to line up, as in `true  false`.
fn is_lined_up(cells: &[ByteRange], width: usize) -> bool {
    let neighbours = cells.chunks(width).flat_map(|row| row.windows(2));
    let mut steps = neighbours.map(|two| (two[0].len(), two[1].start - two[0].start));
    let Some((length, step)) = steps.next() else {
        return false;
    };
    steps.clone().any(|other| other.0 != length) && steps.all(|other| other.1 == step)
}

/// Returns a style that has the gaps between cells and between rows, but no text for the cells yet. The
/// shortest gaps are used, since a longer gap may hold a comment.
fn spacing(file: &[u8], cells: &[ByteRange], width: usize) -> GridStyle {
    let shortest_gap = |begins_row: bool| {
        let numbers = (1..cells.len()).filter(|number| number.is_multiple_of(width) == begins_row);
        let gaps = numbers.map(|number| &file[cells[number - 1].end..cells[number].start]);
        gaps.min_by_key(|gap| gap.len())
    };
    GridStyle {
        live: Vec::new(),
        dead: Vec::new(),
        between_cells: shortest_gap(false).unwrap_or_default().to_vec(),
        between_rows: shortest_gap(true).unwrap_or(b"\n").to_vec(),
    }
}

fn span(places: &[ByteRange]) -> ByteRange {
    places[0].start..places[places.len() - 1].end
}

fn image(file: &[u8], width: usize) -> Result<FileLayout, FormatError> {
    let body = match pnm::pixels(file)? {
        Pixels::Packed(place) => (place, Piece::Bits),
        Pixels::Apart {
            places,
            channels,
            live,
            dead,
        } => {
            let between_channels = spacing(file, &places[..channels], channels).between_cells;
            let cells: Vec<ByteRange> = places.chunks(channels).map(span).collect();
            let style = GridStyle {
                live: vec![live; channels].join(between_channels.as_slice()),
                dead: vec![dead; channels].join(between_channels.as_slice()),
                ..spacing(file, &cells, width)
            };
            (span(&cells), Piece::Grid(style))
        }
    };
    let [width, height] = pnm::sides(file);
    let mut places = Vec::from(rows_and_columns([height, width]));
    places.push(body);
    Ok(replacing(file, places))
}

fn coordinate_list(text: &str) -> FileLayout {
    let words = coordinates::words(text).map(|word| place_of(word, text));
    let numbers: Vec<ByteRange> = words.collect();
    let mut places = Vec::from(rows_and_columns([numbers[0].clone(), numbers[1].clone()]));
    places.push((numbers[2].clone(), Piece::Number(Number::Generations)));
    if coordinates::uncounted_pairs(text).is_none() {
        places.push((numbers[3].clone(), Piece::Number(Number::Population)));
    }
    let header_length = places.len();
    if numbers.len() == header_length {
        // The sample has no pair to use as a model, so give each pair its own line.
        let (header, end) = (&text[..numbers[3].start], line_end(text));
        return coordinate_list(&format!("{header}1{end}0 0{end}"));
    }
    places.push(list(text, &numbers[header_length..], PairOrder::RowFirst));
    replacing(text.as_bytes(), places)
}

fn bare_pairs(text: &str, asked: Option<Size>) -> Result<FileLayout, FormatError> {
    let heading = heading(text, asked)?;
    let words = heading.lines_below(text).flat_map(pairs::words);
    let numbers: Vec<ByteRange> = words.map(|word| place_of(word, text)).collect();
    if numbers.is_empty() {
        return Err(uneven());
    }
    let mut places = vec![list(text, &numbers, heading.order)];
    let counts = heading.settings.counts.iter();
    places.extend(counts.map(|count| (place_of(count, text), Piece::Number(Number::Generations))));
    let mut sides = heading.size_line.into_iter().flat_map(pairs::words);
    if let (Some(rows), Some(columns)) = (sides.next(), sides.next()) {
        places.extend(rows_and_columns([
            place_of(rows, text),
            place_of(columns, text),
        ]));
    }
    Ok(replacing(text.as_bytes(), places))
}

/// Returns the byte range and the style of a list of pairs. `numbers` must hold at least one pair.
fn list(text: &str, numbers: &[ByteRange], order: PairOrder) -> (ByteRange, Piece) {
    let gap_before = |number: usize| &text[numbers[number - 1].end..numbers[number].start];
    let whole = span(numbers);
    // Use the shortest gap, since a longer gap may hold a comment.
    let gaps = (2..numbers.len()).step_by(2).map(gap_before);
    let between = match gaps.min_by_key(|gap| gap.len()) {
        Some(gap) => gap.to_owned(),
        None => a_line_each(text, &whole),
    };
    let style = PairStyle {
        order,
        around: ["", gap_before(1), ""].map(str::to_owned),
        between,
    };
    (whole, Piece::Pairs(style))
}

/// Returns the text to put between pairs, so that each pair gets a line like the line of `pair`.
fn a_line_each(text: &str, pair: &ByteRange) -> String {
    let before = text[..pair.start].rsplit(['\r', '\n']).next();
    let after = text[pair.end..].split(['\r', '\n']).next();
    [after.unwrap_or(""), line_end(text), before.unwrap_or("")].concat()
}
