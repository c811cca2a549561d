//! Telling the formats apart by their content. The first match wins.

use super::course::{self, Table, boxes};
use super::text::{filled_lines, strip_prefix_any_case};
use super::{Format, FormatError, Remedy, cells, coordinates, lif, pairs, rle};
use crate::life::{Named, Size};

/// Returns the format of `text`. `size` is the board's size, if the user gave a size.
pub(super) fn detect(
    text: &str,
    extension: &str,
    size: Option<Size>,
) -> Result<Format, FormatError> {
    if let Some(format) = by_first_word(text.trim_start())? {
        return Ok(format);
    }
    let bytes = text.as_bytes();
    Ok(
        if filled_lines(bytes).any(rle::is_header) || rle::is_cut_before_header(bytes) {
            Format::Rle
        } else if text.trim_start().starts_with('!') {
            Format::Cells
        } else if rle::is_headless(bytes) {
            Format::Rle
        } else if lif::has_blocks(bytes) {
            Format::Life105
        } else if let Some(format) = list_of_numbers(text, size)? {
            format
        } else if cells::is_headless(bytes, extension) {
            Format::Cells
        } else {
            Format::Grid
        },
    )
}

fn by_first_word(start: &str) -> Result<Option<Format>, FormatError> {
    let refuse = |what: &str| {
        let advice = "open it in Golly and save it as RLE";
        Err(FormatError::new(format!("{what} cannot be read; {advice}")))
    };
    let after = |prefix| strip_prefix_any_case(start.as_bytes(), prefix);
    let life_version = after("#Life").unwrap_or_default().trim_ascii_start();
    let first_word = start
        .split(|it: char| it.is_whitespace() || it == '#')
        .next();
    Ok(Some(match first_word.unwrap_or_default() {
        "P1" | "P4" => Format::Pbm,
        "P2" | "P5" => Format::Pgm,
        "P3" | "P6" => Format::Ppm,
        "[M2]" => return refuse("a macrocell file"),
        _ if after("#MCell").is_some() => return refuse("an MCell file"),
        _ if life_version.starts_with(b"1.05") => Format::Life105,
        _ if life_version.starts_with(b"1.06") => Format::Life106,
        _ => return Ok(None),
    }))
}

/// Decides whether a text of numbers is a coordinate list or a list of pairs. Returns `None` for other
/// text, such as a narrow grid below its size.
fn list_of_numbers(text: &str, size: Option<Size>) -> Result<Option<Format>, FormatError> {
    if course::has_wide_rows(text) || boxes::has_empty_boxes(text) {
        return Ok(None);
    }
    let either = |one: Format, other: Format| {
        let [first, second] = [one, other].map(Format::name);
        let problem = format!("these numbers can be read as {first} and as {second}");
        Err(FormatError::new(problem).with(Remedy::EitherFormat(one, other)))
    };
    let is_coordinates = coordinates::has_header(text) && coordinates::parse(text).is_ok();
    let list = match (is_coordinates, pairs::is_list(text)) {
        (true, true) if pairs::parse(text, size).is_ok() && Table::read(text, size).is_err() => {
            return either(Format::Coordinates, Format::Pairs);
        }
        (true, _) => Format::Coordinates,
        (false, true) => Format::Pairs,
        // A damaged coordinate list is still read as a list, so that the error speaks of a list.
        (false, false) => return Ok(coordinates::is_damaged(text).then_some(Format::Coordinates)),
    };
    let is_counted = is_coordinates && coordinates::uncounted_pairs(text).is_none();
    match Table::read(text, None) {
        Err(_) => Ok(Some(list)),
        // If the header's numbers match the lines below, that is no coincidence. So prefer the format
        // whose header matches: the number of pairs in a list, or both sides of a grid.
        Ok(grid) => match (is_counted, grid.header.side.is_none()) {
            (true, false) => Ok(Some(list)),
            (false, true) => Ok(None),
            _ => either(Format::Grid, list),
        },
    }
}
