//! The CSV file of `lab --repair -o`. The file is saved after each verdict, so that Ctrl-C loses no
//! finished row.

use std::path::Path;

use crate::cli::{Failure, console, saving};
use crate::host::{files, signals};
use crate::labs::RepairJudgement;
use crate::life::Named;
use crate::marking::report::{Field, write_record};

pub(super) struct MarksFile<'a> {
    path: &'a Path,
    /// The heading and the rows so far. Empty until the first verdict.
    csv: Vec<u8>,
}

impl MarksFile<'_> {
    pub fn new(path: &Path) -> Result<MarksFile<'_>, Failure> {
        let name = files::shown(path);
        let stop = move || {
            console::note(format!(
                "interrupted; each verdict that is shown above is in {name}"
            ));
            signals::exit_at_once();
        };
        signals::catch(stop).map_err(Failure::Run)?;
        let csv = Vec::new();
        Ok(MarksFile { path, csv })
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
        saving::save_report(self.path, |out| out.write_all(&self.csv))?;
        // On Windows, no handler exits on Ctrl-C, so we must exit here.
        if signals::stop_is_requested() {
            signals::exit_at_once();
        }
        Ok(())
    }

    fn add_record(&mut self, fields: &[Field]) -> Result<(), Failure> {
        write_record(&mut self.csv, fields).map_err(|cause| saving::unsaved(self.path, cause))
    }
}
