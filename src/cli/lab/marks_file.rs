//! The CSV file of `lab --repair -o`. The file is saved after each verdict, so that Ctrl-C loses no
//! finished row.

use std::path::Path;

use crate::cli::{Failure, saving};
use crate::labs::RepairJudgement;
use crate::life::Named;
use crate::marking::report::{Field, write_record};

pub(super) struct MarksFile<'a> {
    path: &'a Path,
    /// The heading and the rows so far. Empty until the first verdict.
    csv: Vec<u8>,
}

impl MarksFile<'_> {
    pub fn new(path: &Path) -> MarksFile<'_> {
        let csv = Vec::new();
        MarksFile { path, csv }
    }

    pub fn add(&mut self, repair: &Path, judgement: &RepairJudgement) -> Result<(), Failure> {
        if self.csv.is_empty() {
            saving::keep(self.path, "earlier marks")?;
            self.add_record(&["file", "verdict", "states", "detail"].map(Field::Text))?;
        }
        self.add_record(&[
            Field::Text(&repair.to_string_lossy()),
            Field::Text(judgement.verdict.name()),
            Field::Number(Some(judgement.states as u64)),
            Field::Text(&judgement.detail),
        ])?;
        saving::save_report(self.path, |out| out.write_all(&self.csv))
    }

    fn add_record(&mut self, fields: &[Field]) -> Result<(), Failure> {
        write_record(&mut self.csv, fields).map_err(|cause| saving::unsaved(self.path, cause))
    }
}
