//! A marker's report as CSV, and keeping other people's text from acting as anything else.

use std::io::{self, Write};

use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Right,
    Wrong,
    Unreadable,
}

/// The fields are the columns.
#[derive(Clone, Serialize)]
pub(crate) struct Row {
    pub answer: String,
    pub verdict: Verdict,
    pub generations: Option<u64>,
    pub wrong_cells: Option<usize>,
    /// The names that fit, with spaces between them.
    pub mistake: String,
    pub detail: String,
}

pub(crate) fn write_csv(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    for row in rows {
        csv.serialize(Row {
            answer: no_formula(&row.answer),
            detail: no_formula(&row.detail),
            ..row.clone()
        })?;
    }
    csv.flush()
}

pub(crate) fn totals(rows: &[Row]) -> String {
    let count = |verdict| rows.iter().filter(|row| row.verdict == verdict).count();
    format!(
        "{} answers: {} right, {} wrong, {} unreadable",
        rows.len(),
        count(Verdict::Right),
        count(Verdict::Wrong),
        count(Verdict::Unreadable)
    )
}

/// With whatever could end a line, drive a terminal or reverse the text written as an escape.
pub(crate) fn as_text(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        let steers = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || steers {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// A spreadsheet takes a leading apostrophe to mean text.
fn no_formula(text: &str) -> String {
    let text = as_text(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text
    }
}
