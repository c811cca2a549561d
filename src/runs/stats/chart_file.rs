//! The chart's file. For a job with a checkpoint, the file also holds the chart's numbers, so that a
//! resumed run can draw the whole job.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{JobHistory, chart};
use crate::format::checkpoint::JobName;
use crate::host::replacement;

const BEFORE_NUMBERS: &str = r#"<metadata id="threadlife-stats-1">"#;
const AFTER_NUMBERS: &str = "</metadata>";
/// The most bytes to read. This is several times the size of any chart that we write.
const LARGEST_CHART: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) struct StatsChart {
    /// `None` for a run with no checkpoint.
    pub job: Option<JobName>,
    pub history: JobHistory,
}

impl StatsChart {
    /// Returns the history that an earlier run of `job` left in the file, or `None` for any other file.
    pub fn earlier_history(path: &Path, job: &JobName) -> Option<JobHistory> {
        let text = io::read_to_string(File::open(path).ok()?.take(LARGEST_CHART)).ok()?;
        let (_, rest) = text.split_once(BEFORE_NUMBERS)?;
        let (numbers, _) = rest.split_once(AFTER_NUMBERS)?;
        let saved: StatsChart = serde_json::from_str(numbers).ok()?;
        (saved.job? == *job).then_some(saved.history)
    }

    /// `first` is the number of the job's first board.
    pub(super) fn save(&self, path: &Path, first: u64) -> io::Result<()> {
        let mut svg = String::new();
        let drawn = chart::draw(&self.history, first, &mut svg);
        drawn.map_err(|error| io::Error::other(error.to_string()))?;
        if self.job.is_some() {
            let numbers = serde_json::to_string(self)?;
            let end = svg.rfind("</svg>").unwrap_or(svg.len());
            svg.insert_str(end, &format!("{BEFORE_NUMBERS}{numbers}{AFTER_NUMBERS}\n"));
        }
        replacement::replace(path, |out| out.write_all(svg.as_bytes()))
    }
}
