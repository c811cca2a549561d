//! `.cells`, LifeWiki's plain text: `!` comments, then rows of `.` and `O` that can be short.

use std::io::{self, Write};

use super::drawing::{Drawing, Frame};
use super::text::{Line, filled_lines, lines};
use super::{Format, FormatError, Note, Remedy, Snapshot};
use crate::life::{Size, State};

fn is_comment(line: &Line) -> bool {
    line.trimmed().starts_with(b"!")
}

fn is_live(byte: u8) -> bool {
    matches!(byte, b'O' | b'o' | b'*')
}

/// Nothing but `O` and `.`, or anything that fits if the extension says so.
pub(super) fn is_headless(bytes: &[u8], extension: &str) -> bool {
    let cells = filled_lines(bytes)
        .filter(|line| !is_comment(line))
        .flat_map(|line| line.trimmed());
    if extension.eq_ignore_ascii_case("cells") {
        return cells.clone().all(|&byte| byte == b'.' || is_live(byte));
    }
    cells.clone().all(|byte| b".Oo".contains(byte))
        && cells.clone().any(|&byte| byte == b'.')
        && cells.clone().any(|&byte| byte != b'.')
}

pub(super) fn parse(bytes: &[u8]) -> Result<Drawing<'_>, FormatError> {
    let rows = lines(bytes)
        .filter(|line| !is_comment(line))
        .skip_while(|line| line.bytes.is_empty());
    // A pattern pasted from a forum may be indented as a whole.
    let indent = rows
        .clone()
        .filter(|line| !line.bytes.is_empty())
        .map(Line::indent)
        .min()
        .unwrap_or(0);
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
    drawing.notes.extend(
        drawing
            .comments
            .first()
            .and_then(|comment| settings_in(comment)),
    );
    Ok(drawing)
}

/// The comment that `write` makes.
fn settings_in(comment: &str) -> Option<Note> {
    let (_, settings) = comment.strip_prefix("Generation ")?.split_once(", ")?;
    let (rule, edges) = settings.strip_suffix(" edges")?.split_once(", ")?;
    Some(Note::Unapplied {
        rule: rule.parse().ok()?,
        edges: edges.parse().ok()?,
    })
}

pub(super) fn write(out: &mut dyn Write, snapshot: &Snapshot) -> io::Result<()> {
    let Snapshot {
        grid,
        rule,
        edges,
        generation,
        ..
    } = snapshot;
    writeln!(out, "!Generation {generation}, {rule}, {edges} edges")?;
    for row in grid.rows() {
        let line: String = row
            .iter()
            .map(|state| if state.is_alive() { 'O' } else { '.' })
            .collect();
        writeln!(out, "{line}")?;
    }
    Ok(())
}
