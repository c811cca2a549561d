//! A layout as its user writes it, such as `{rows} {columns}\n{grid:*:.}`.

use std::str::FromStr;

use super::{FileLayout, GridStyle, Number, PairStyle, Piece};
use crate::format::syntax::pairs::PairOrder;
use crate::life::Named;

const KNOWN: &str = "{rows}, {columns}, {generations}, {threads}, {population}, {grid:LIVE:DEAD} \
    or {pairs:row column}";

/// Replaces the escapes `\n`, `\r`, `\t` and `\\`, as in C.
pub(crate) fn unescaped(text: &str) -> String {
    let one = |part: &str| {
        part.replace("\\n", "\n")
            .replace("\\r", "\r")
            .replace("\\t", "\t")
    };
    text.split("\\\\").map(one).collect::<Vec<_>>().join("\\")
}

impl FromStr for FileLayout {
    type Err = String;

    fn from_str(text: &str) -> Result<FileLayout, String> {
        let text = unescaped(text);
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut pieces = Vec::new();
        let mut rest = text.as_str();
        while let Some((before, name, after)) = next_placeholder(rest) {
            pieces.extend([Piece::Text(before.into()), piece(name, line_end)?]);
            rest = after;
        }
        pieces.push(Piece::Text(rest.into()));
        if pieces.iter().filter(|piece| piece.is_body()).count() > 1 {
            return Err("it has two bodies; keep one {grid:...} or {pairs:...}".to_owned());
        }
        Ok(FileLayout { pieces })
    }
}

/// Finds the next placeholder, and returns the text before, inside and after its braces. Braces that do
/// not hold a name, as in JSON, are ordinary text.
fn next_placeholder(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices('{').find_map(|(start, _)| {
        let (inside, after) = text[start + 1..].split_once('}')?;
        let name = inside.split(':').next()?;
        let is_name = !name.is_empty() && name.chars().all(|it| it.is_alphabetic() || it == '_');
        is_name.then_some((&text[..start], inside, after))
    })
}

fn piece(placeholder: &str, line_end: &str) -> Result<Piece, String> {
    match placeholder.split_once(':') {
        Some(("grid", marks)) => grid(marks, line_end).ok_or_else(|| {
            "a grid needs different text for live and dead, as in {grid:*:.} or {grid:1:0: }".into()
        }),
        Some(("pairs", line)) => pairs(line, line_end).ok_or_else(|| {
            "pairs need a line with both words, as in {pairs:row column} or {pairs:column,row}"
                .into()
        }),
        _ => Number::from_name(placeholder)
            .map(Piece::Number)
            .ok_or_else(|| format!("found {{{placeholder}}}; expected {KNOWN}")),
    }
}

fn grid(marks: &str, line_end: &str) -> Option<Piece> {
    let mut parts = marks.splitn(3, ':');
    let (live, dead) = (parts.next()?, parts.next()?);
    let style = GridStyle {
        live: live.into(),
        dead: dead.into(),
        between_cells: parts.next().unwrap_or_default().into(),
        between_rows: line_end.into(),
    };
    (live != dead && !live.is_empty() && !dead.is_empty()).then_some(Piece::Grid(style))
}

fn pairs(line: &str, line_end: &str) -> Option<Piece> {
    let (order, first, second) = match line.find("row")? < line.find("column")? {
        true => (PairOrder::RowFirst, "row", "column"),
        false => (PairOrder::ColumnFirst, "column", "row"),
    };
    let (before, rest) = line.split_once(first)?;
    let (within, after) = rest.split_once(second)?;
    (!within.is_empty()).then_some(Piece::Pairs(PairStyle {
        order,
        around: [before, within, after].map(str::to_owned),
        between: line_end.to_owned(),
    }))
}
