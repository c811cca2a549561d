//! Checking and opening the files of `--stats`.

use std::path::{Path, PathBuf};

use super::goal::Goal;
use super::job::Resumed;
use crate::format::checkpoint::JobName;
use crate::host::console::{Failure, saving};
use crate::host::files;
use crate::runs::stats::{EarlierRows, JobHistory, Stats, StatsChart, StatsFormat};

pub struct StatsRequest {
    pub files: Vec<PathBuf>,
    /// The number of generations from one row to the next.
    pub every: u64,
}

impl StatsRequest {
    pub(super) fn check(&self, other_files: &[&Path]) -> Result<(), Failure> {
        let mut in_use = other_files.to_vec();
        for path in &self.files {
            saving::check_output(path, &StatsFormat::BY_EXTENSION, &in_use)?;
            in_use.push(path);
        }
        Ok(())
    }

    /// Opens the files. `job` is `Some` if the run has a checkpoint, and `resumed` is `Some` if the run
    /// continues from that checkpoint.
    pub(super) fn open(
        &self,
        goal: Goal,
        job: Option<&JobName>,
        resumed: Option<&Resumed>,
    ) -> Result<Option<Stats>, Failure> {
        let mut stats = Stats::new(goal.first, self.every);
        let mut charts = Vec::new();
        let mut from_a_table = None;
        for path in &self.files {
            match saving::check_output(path, &StatsFormat::BY_EXTENSION, &[])? {
                StatsFormat::Svg => charts.push(path),
                StatsFormat::Csv => {
                    let mut earlier = earlier_rows(path, goal, resumed)?;
                    from_a_table = from_a_table.or(earlier.history.take());
                    let added = stats.add_table(path, earlier);
                    added.map_err(|cause| Failure::cannot_write(path, cause))?;
                }
            }
        }
        for path in charts {
            let earlier = earlier_history(path, goal, resumed.and(job))?;
            let earlier = earlier.or_else(|| from_a_table.clone());
            let mut history = earlier.unwrap_or_else(JobHistory::new);
            if resumed.is_some() {
                history.resume_from(goal.from);
            }
            let job = job.cloned();
            stats.add_chart(path, StatsChart { job, history });
        }
        Ok((!self.files.is_empty()).then_some(stats))
    }
}

/// Returns the table's rows that a resumed run keeps. Backs the table up if the run would lose any row.
fn earlier_rows(
    path: &Path,
    goal: Goal,
    resumed: Option<&Resumed>,
) -> Result<EarlierRows, Failure> {
    let mut earlier = EarlierRows::default();
    if let Some(resumed) = resumed.filter(|_| files::has_content(path)) {
        let read = EarlierRows::read(path, &resumed.origin, goal.from..=goal.last);
        earlier = read.map_err(|cause| Failure::cannot_write(path, cause))?;
    }
    if !earlier.leave_nothing_out {
        saving::keep(path, "rows that this run will not write again")?;
    }
    Ok(earlier)
}

/// Returns the chart's numbers that a resumed run keeps. Backs the chart up if the run would lose any
/// numbers.
fn earlier_history(
    path: &Path,
    goal: Goal,
    resumed_job: Option<&JobName>,
) -> Result<Option<JobHistory>, Failure> {
    let job = resumed_job.filter(|_| files::has_content(path));
    let earlier = job.and_then(|job| StatsChart::earlier_history(path, job));
    let is_drawn_again = |history: &JobHistory| history.last_generation() <= Some(goal.last);
    if !earlier.as_ref().is_some_and(is_drawn_again) {
        saving::keep(path, "a chart that this run will not draw again")?;
    }
    Ok(earlier)
}
