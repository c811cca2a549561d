//! `.cells`, LifeWiki's plain text: `!` comments, then rows of `.` and `O` that can be short.

#[cfg(feature = "cli")]
use std::io::{self, Write};

#[cfg(feature = "cli")]
use super::Snapshot;
use super::drawing::{Drawing, Frame};
use super::text::{TextLine, filled_lines, lines};
use super::{Format, FormatError, Remedy, saved_game};
use crate::life::{Size, State};

fn is_comment(line: &TextLine) -> bool {
    line.trimmed().starts_with(b"!")
}

fn is_live(byte: u8) -> bool {
    matches!(byte, b'O' | b'o' | b'*')
}

/// Returns `true` for a `.cells` file that does not begin with a `!` comment. Its rows of `O` and `.`
/// must differ in length, unless the extension is `cells`.
pub(super) fn is_headless(bytes: &[u8], extension: &str) -> bool {
    let rows = filled_lines(bytes).filter(|line| !is_comment(line));
    let rows = rows.map(TextLine::trimmed);
    if extension.eq_ignore_ascii_case("cells") {
        return rows.flatten().all(|&byte| byte == b'.' || is_live(byte));
    }
    let mut cells = rows.clone().flatten();
    cells.clone().all(|byte| b".Oo".contains(byte))
        && cells.clone().any(|&byte| byte == b'.')
        && cells.any(|&byte| byte != b'.')
        && is_ragged(rows)
}

/// Returns `true` if the rows differ in length as a pattern's rows do, because their last dead cells
/// are left out. If a row ends in a dead cell and most rows have the same length, then the file is a
/// board with a damaged row.
fn is_ragged<'a>(rows: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    let height = rows.clone().count();
    let rows_as_long = |like: &[u8]| rows.clone().filter(|row| row.len() == like.len()).count();
    let most_alike = rows.clone().take(3).map(rows_as_long).max().unwrap_or(0);
    let is_padded = rows.clone().any(|row| row.len() > 1 && row.ends_with(b"."));
    most_alike < height && !(is_padded && 2 * most_alike > height)
}

pub(super) fn parse(bytes: &[u8]) -> Result<Drawing<'_>, FormatError> {
    let rows = lines(bytes)
        .filter(|line| !is_comment(line))
        .skip_while(|line| line.bytes.is_empty());
    // A pattern pasted from a forum may be indented as a whole.
    let filled = rows.clone().filter(|line| !line.bytes.is_empty());
    let indent = filled.map(TextLine::indent).min().unwrap_or(0);
    let rows = rows.enumerate().filter(|(_, line)| !line.bytes.is_empty());

    let mut extent = Size::default();
    for (row, line) in rows.clone() {
        if let Some(column) = line.bytes[indent..]
            .iter()
            .position(|&byte| byte != b'.' && !is_live(byte))
        {
            let error = line.unexpected(indent + column, "'.', 'O' or '*' in a .cells pattern");
            return Err(error.with(Remedy::Format(Format::Grid)));
        }
        extent = Size::new(extent.width.max(line.bytes.len() - indent), row + 1);
    }
    if extent.cells() == 0 {
        return Err(FormatError::new(
            "there are only comments; expected rows of '.' and 'O'",
        ));
    }
    let mut drawing = Drawing::new(extent, Frame::Pattern, move |canvas| {
        for (row, line) in rows.clone() {
            for (column, &byte) in line.bytes[indent..].iter().enumerate() {
                canvas.put(row, column, State::from_alive(is_live(byte)))?;
            }
        }
        Ok(())
    });
    lines(bytes)
        .filter(is_comment)
        .for_each(|line| drawing.add_comment(&line.trimmed()[1..]));
    let board = saved_game::apply(&mut drawing)?.unwrap_or(extent);
    if drawing.edges.is_some() {
        // An editor may have dropped the last dead cells of a row, but never a whole row.
        if extent.height != board.height || extent.width > board.width {
            let problem = format!("its first line says {board}, but its rows make {extent}");
            return Err(FormatError::new(format!("{problem}; correct one of them")));
        }
        drawing.extent = board;
        drawing.frame = Frame::Board;
    }
    Ok(drawing)
}

#[cfg(feature = "cli")]
pub(super) fn write(out: &mut dyn Write, snapshot: &Snapshot) -> io::Result<()> {
    writeln!(out, "!{}", saved_game::comment(snapshot))?;
    for row in snapshot.grid.rows() {
        let line: String = row
            .iter()
            .map(|state| if state.is_alive() { 'O' } else { '.' })
            .collect();
        writeln!(out, "{line}")?;
    }
    Ok(())
}
