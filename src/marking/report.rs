//! A marker's report as CSV, and keeping other people's text from acting as anything else.

use std::io::{self, Write};

use strum::{IntoStaticStr, VariantArray};

use crate::life::Named;
use crate::words::as_text;

/// `check` gives only the first three.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum GradeVerdict {
    Right,
    Wrong,
    Unreadable,
    Unsure,
    Serial,
    Racy,
    Flaky,
    Crashed,
    Hung,
    Unbuilt,
}

/// The fields are the columns.
pub(crate) struct ReportRow {
    pub answer: String,
    pub verdict: GradeVerdict,
    pub generations: Option<u64>,
    pub wrong_cells: Option<usize>,
    /// The names that fit, with spaces between them.
    pub mistake: String,
    pub detail: String,
}

pub(crate) fn write_csv(out: &mut dyn Write, rows: &[ReportRow]) -> io::Result<()> {
    let columns = [
        "answer",
        "verdict",
        "generations",
        "wrong_cells",
        "mistake",
        "detail",
    ];
    write_record(out, &columns.map(Field::Text))?;
    for row in rows {
        let fields = [
            Field::Text(&row.answer),
            Field::Text(row.verdict.name()),
            Field::Number(row.generations),
            Field::Number(row.wrong_cells.map(|cells| cells as u64)),
            Field::Text(&row.mistake),
            Field::Text(&row.detail),
        ];
        write_record(out, &fields)?;
    }
    Ok(())
}

pub(crate) enum Field<'a> {
    Text(&'a str),
    Number(Option<u64>),
}

/// Every text is quoted, even one that looks like a number: a spreadsheet may split a bare field at
/// a `;`, and take the rest for a formula.
pub(crate) fn write_record(out: &mut dyn Write, fields: &[Field]) -> io::Result<()> {
    let written = |field: &Field| match field {
        Field::Text(text) => format!("\"{}\"", no_formula(text).replace('"', "\"\"")),
        Field::Number(number) => number.map(|it| it.to_string()).unwrap_or_default(),
    };
    let fields: Vec<String> = fields.iter().map(written).collect();
    out.write_all(format!("{}\n", fields.join(",")).as_bytes())
}

/// A line such as `2 right, 1 wrong, 0 unreadable`. A verdict of `grade` alone is left out at 0.
pub(crate) fn totals(verdicts: &[GradeVerdict]) -> String {
    let mut parts = Vec::new();
    for (place, &verdict) in GradeVerdict::ALL.iter().enumerate() {
        let count = verdicts.iter().filter(|&&given| given == verdict).count();
        if count > 0 || place < 3 {
            parts.push(format!("{count} {}", verdict.name()));
        }
    }
    parts.join(", ")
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
