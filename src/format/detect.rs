//! Telling the formats apart by their content. The first match wins.

use super::text::{filled_lines, lines, strip_prefix_any_case};
use super::{Format, FormatError, Note, Remedy, cells, coordinates, course, lif, pairs, rle};
use crate::life::Named;

pub(super) fn detect(bytes: &[u8], extension: &str) -> Result<Format, FormatError> {
    let start = bytes.trim_ascii_start();
    let first_word = start
        .split(|&byte| byte.is_ascii_whitespace() || byte == b'#')
        .next()
        .unwrap_or_default();
    let refuse = |what: &str| {
        Err(FormatError::new(format!(
            "{what} cannot be read; open it in Golly and save it as RLE"
        )))
    };
    match first_word {
        b"P1" | b"P4" => return Ok(Format::Pbm),
        b"P2" | b"P5" => return Ok(Format::Pgm),
        b"P3" | b"P6" => return Ok(Format::Ppm),
        b"[M2]" => return refuse("a macrocell file"),
        _ if strip_prefix_any_case(start, "#MCell").is_some() => return refuse("an MCell file"),
        _ => {}
    }
    match strip_prefix_any_case(start, "#Life").map(<[u8]>::trim_ascii_start) {
        Some([b'1', b'.', b'0', b'6', ..]) => return Ok(Format::Life106),
        Some([b'1', b'.', b'0', b'5', ..]) => return Ok(Format::Life105),
        _ => {}
    }

    Ok(
        if filled_lines(bytes).any(rle::is_header) || rle::is_cut_before_header(bytes) {
            Format::Rle
        } else if start.starts_with(b"!") {
            Format::Cells
        } else if rle::is_headless(bytes) {
            Format::Rle
        } else if lif::has_blocks(bytes) {
            Format::Life105
        } else if let Some(format) = list_of_numbers(bytes)? {
            format
        } else if cells::is_headless(bytes, extension) {
            Format::Cells
        } else {
            Format::Grid
        },
    )
}

/// Numbers can be a coordinate list, pairs, or a grid below its size.
fn list_of_numbers(bytes: &[u8]) -> Result<Option<Format>, FormatError> {
    let grid = || course::parse(lines(bytes)).ok();
    let either = |other: Format| {
        let problem = format!(
            "these numbers make both a grid and a list of {}",
            other.name()
        );
        Err(FormatError::new(problem).with(Remedy::EitherFormat(Format::Grid, other)))
    };
    let is_uncounted = coordinates::uncounted_pairs(bytes).is_some();
    let is_coordinates = || coordinates::parse(bytes).is_ok();
    if !is_uncounted && coordinates::is_list(bytes) && is_coordinates() {
        return match grid() {
            Some(grid) if !grid.notes.contains(&Note::SideAndCount) => either(Format::Coordinates),
            _ => Ok(Some(Format::Coordinates)),
        };
    }
    let list = if is_uncounted && is_coordinates() {
        Format::Coordinates
    } else if pairs::is_list(bytes) {
        Format::Pairs
    } else {
        // A damaged list gets a list's error.
        return Ok(coordinates::is_list(bytes).then_some(Format::Coordinates));
    };
    // Single digits in two columns, below their size.
    match grid().filter(|grid| list == Format::Coordinates || grid.extent.width == 2) {
        Some(grid) if grid.notes.contains(&Note::SideAndCount) => either(list),
        Some(_) => Ok(None),
        None => Ok(Some(list)),
    }
}
