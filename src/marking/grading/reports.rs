//! Grades for other programs to read: CSV for a class, and Gradescope's JSON for one submission.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::case::Group;
use super::grade::{Grade, Score};
use super::grader::Grader;
use crate::host::replacement;
use crate::life::Named;
use crate::marking::report::{Verdict, no_formula};

/// Each row is written at once, so that a class that is cut short keeps the grades so far.
pub(crate) struct CsvReport(csv::Writer<File>);

impl CsvReport {
    pub fn create(path: &Path) -> io::Result<CsvReport> {
        let mut report = CsvReport(csv::Writer::from_writer(replacement::create(path)?));
        report.write([
            "submission",
            "verdict",
            "runs",
            "failed",
            "mistake",
            "detail",
        ])?;
        Ok(report)
    }

    pub fn add(&mut self, submission: &str, grade: &Grade) -> io::Result<()> {
        let Score { runs, failed } = grade.score(|_| true);
        let detail = [&[grade.detail()], grade.left_out()].concat().join("; ");
        self.write([
            &no_formula(submission),
            grade.verdict().name(),
            &runs.to_string(),
            &failed.to_string(),
            &grade.mistakes(),
            &no_formula(&detail),
        ])
    }

    fn write(&mut self, fields: [&str; 6]) -> io::Result<()> {
        self.0.write_record(fields)?;
        self.0.flush()
    }
}

impl Grader {
    /// A point for each group. `page` is what is said of the whole.
    pub fn write_gradescope(
        &self,
        out: &mut dyn Write,
        grade: &Grade,
        page: &str,
    ) -> io::Result<()> {
        let is_used = |group: &Group| self.suite.cases.iter().any(|case| case.group == *group);
        let groups = Group::ALL.iter().copied().filter(is_used);
        let tests: Vec<Value> = groups.map(|group| self.test(grade, group)).collect();
        let results = json!({ "output": page, "output_format": "text", "tests": tests });
        serde_json::to_writer_pretty(&mut *out, &results)?;
        writeln!(out)
    }

    fn test(&self, grade: &Grade, group: Group) -> Value {
        let score = grade.score(|run| run.case.group == group);
        let mut output = format!("{}: {score}", group.description());
        let mut runs = grade.runs.iter().filter(|run| run.case.group == group);
        if let Some(run) = runs.find(|run| !run.passed()) {
            let evidence = run.evidence("The first that failed", &self.assignment.world);
            output += &format!("\n\n{evidence}");
        }
        let raced_elsewhere = group == Group::Races && grade.verdict() == Verdict::Flaky;
        if raced_elsewhere && score.is_perfect() {
            output += ", but a case of another group gave different boards";
        }
        json!({
            "name": group.name(),
            "score": u8::from(score.is_perfect() && !raced_elsewhere),
            "max_score": 1,
            "output": output,
            "output_format": "text",
        })
    }
}
