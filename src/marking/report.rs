//! A marker's report as CSV, and keeping other people's text from acting as anything else.

use std::io::{self, Write};

use serde::Serialize;

use crate::life::Named;
use crate::words::as_text;

/// `check` gives only the first three.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Right,
    Wrong,
    Unreadable,
    Flaky,
    Crashed,
    Hung,
    Unbuilt,
}

impl Named for Verdict {
    const ALL: &[Verdict] = &[
        Verdict::Right,
        Verdict::Wrong,
        Verdict::Unreadable,
        Verdict::Flaky,
        Verdict::Crashed,
        Verdict::Hung,
        Verdict::Unbuilt,
    ];

    fn name(self) -> &'static str {
        match self {
            Verdict::Right => "right",
            Verdict::Wrong => "wrong",
            Verdict::Unreadable => "unreadable",
            Verdict::Flaky => "flaky",
            Verdict::Crashed => "crashed",
            Verdict::Hung => "hung",
            Verdict::Unbuilt => "unbuilt",
        }
    }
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

/// Such as `2 right, 1 wrong, 0 unreadable`. The verdicts that only `grade` gives are left out at 0.
pub(crate) fn totals(verdicts: &[Verdict]) -> String {
    let mut parts = Vec::new();
    for (place, &verdict) in Verdict::ALL.iter().enumerate() {
        let count = verdicts.iter().filter(|&&given| given == verdict).count();
        if count > 0 || place < 3 {
            parts.push(format!("{count} {}", verdict.name()));
        }
    }
    parts.join(", ")
}

/// A spreadsheet takes a leading apostrophe to mean text.
pub(super) fn no_formula(text: &str) -> String {
    let text = as_text(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text
    }
}
