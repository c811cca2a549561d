//! Writes a marker's report as CSV, so that no student's text can act as a spreadsheet formula.

use std::io::{self, Write};

use strum::{IntoStaticStr, VariantArray};

use crate::life::Named;
use crate::words::as_text;

/// `grade` can give any of these verdicts. `check` gives only the first three.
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

/// One row of the CSV report. Each field is a column.
pub(crate) struct ReportRow {
    pub answer: String,
    pub verdict: GradeVerdict,
    pub generations: Option<u64>,
    pub wrong_cells: Option<usize>,
    /// The names of the mistakes that fit, with spaces between them.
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

/// Writes one CSV line. Every text is quoted, even a text that looks like a number: a spreadsheet may
/// split an unquoted field at a `;`, and take the rest for a formula.
pub(crate) fn write_record(out: &mut dyn Write, fields: &[Field]) -> io::Result<()> {
    let written = |field: &Field| match field {
        Field::Text(text) => format!("\"{}\"", no_formula(text).replace('"', "\"\"")),
        Field::Number(number) => number.map(|it| it.to_string()).unwrap_or_default(),
    };
    let fields: Vec<String> = fields.iter().map(written).collect();
    out.write_all(format!("{}\n", fields.join(",")).as_bytes())
}

/// Returns a line such as `2 right, 1 wrong, 0 unreadable`. Other verdicts appear only if they occur.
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

/// Puts an apostrophe before a text that looks like a formula, so that a spreadsheet shows it as text.
fn no_formula(text: &str) -> String {
    let text = as_text(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text
    }
}
