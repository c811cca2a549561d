//! The marks of a class, with a row for each submission.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::host::replacement;
use crate::life::Named;
use crate::marking::grading::grade::{Grade, Score};
use crate::marking::report::{Field, write_record};

const COLUMNS: [&str; 10] = [
    "submission",
    "verdict",
    "runs",
    "failed",
    "mistake",
    "detail",
    "findings",
    "threads",
    "lines",
    "cases",
];

/// Each row is written at once, so that the grades so far are kept if the grading is cut short.
pub(crate) struct CsvReport(File);

impl CsvReport {
    pub fn create(path: &Path) -> io::Result<CsvReport> {
        let mut file = replacement::create(path)?;
        write_record(&mut file, &COLUMNS.map(Field::Text))?;
        Ok(CsvReport(file))
    }

    pub fn add(&mut self, submission: &str, grade: &Grade) -> io::Result<()> {
        let Score { runs, failed } = grade.score(|_| true);
        let mut detail = vec![grade.detail()];
        let left_out = grade.left_out().iter();
        detail.extend(left_out.map(|why| format!("left out: {why}")));
        let (mistakes, detail) = (grade.mistakes(), detail.join("; "));
        let findings = &grade.findings;
        let lines: Vec<String> = findings.lines().iter().map(ToString::to_string).collect();
        let cases: Vec<&str> = grade
            .failed_cases()
            .iter()
            .map(|case| case.name.as_str())
            .collect();
        let fields = [
            Field::Text(submission),
            Field::Text(grade.verdict().name()),
            Field::Number(Some(runs as u64)),
            Field::Number(Some(failed as u64)),
            Field::Text(&mistakes),
            Field::Text(&detail),
            Field::Text(&findings.names().join(" ")),
            Field::Number(findings.threads.as_ref().ok().map(|it| it.most as u64)),
            Field::Text(&lines.join(" ")),
            Field::Text(&cases.join(" ")),
        ];
        write_record(&mut self.0, &fields)
    }
}
