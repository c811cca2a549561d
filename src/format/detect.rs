//! Telling the formats apart by their content. The first match wins.

use super::text::{filled_lines, lines, strip_prefix_any_case};
use super::{Format, FormatError, Remedy, cells, coordinates, course, lif, rle};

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
        b"P3" | b"P6" => {
            return Err(FormatError::new(
                "this is a colour image (PPM); convert it to PBM or PGM",
            ));
        }
        b"[M2]" => return refuse("a macrocell file"),
        _ if strip_prefix_any_case(start, "#MCell").is_some() => return refuse("an MCell file"),
        _ => {}
    }
    match strip_prefix_any_case(start, "#Life").map(<[u8]>::trim_ascii_start) {
        Some([b'1', b'.', b'0', b'6', ..]) => return Ok(Format::Life106),
        Some([b'1', b'.', b'0', b'5', ..]) => return Ok(Format::Life105),
        _ => {}
    }

    Ok(if filled_lines(bytes).any(rle::is_header) {
        Format::Rle
    } else if start.starts_with(b"!") {
        Format::Cells
    } else if rle::is_headless(bytes) {
        Format::Rle
    } else if lif::has_blocks(bytes) {
        Format::Life105
    } else if coordinates::is_list(bytes) {
        if course::parse(lines(bytes)).is_ok() && coordinates::parse(bytes).is_ok() {
            let error = FormatError::new("these numbers make both a grid and a coordinate list");
            return Err(error.with(Remedy::EitherFormat(Format::Grid, Format::Coordinates)));
        }
        Format::Coordinates
    } else if cells::is_headless(bytes, extension) {
        Format::Cells
    } else {
        Format::Grid
    })
}
