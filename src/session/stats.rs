//! Checking and opening the files of `--stats`.

use std::path::{Path, PathBuf};

use super::goal::Goal;
use super::job::Resumed;
use crate::console::{Failure, saving};
use crate::host::files;
use crate::stats::{EarlierRows, Stats, StatsFormat};

pub struct StatsRequest {
    pub files: Vec<PathBuf>,
    /// How many generations lie between two rows.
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

    pub(super) fn open(
        &self,
        goal: Goal,
        resumed: Option<&Resumed>,
    ) -> Result<Option<Stats>, Failure> {
        let mut stats = Stats::new(goal.first, self.every);
        for path in &self.files {
            let refuse = |cause| Failure::cannot_write(path, cause);
            let format = saving::check_output(path, &StatsFormat::BY_EXTENSION, &[])?;
            let earlier = match (format, resumed) {
                (StatsFormat::Csv, Some(resumed)) if files::has_content(path) => {
                    EarlierRows::read(path, &resumed.origin, goal.from..=goal.last)
                        .map_err(refuse)?
                }
                _ => EarlierRows::default(),
            };
            if !earlier.leave_nothing_out {
                saving::keep(path, "rows that this run will not write again")?;
            }
            stats.add_file(path, format, earlier).map_err(refuse)?;
        }
        Ok((!self.files.is_empty()).then_some(stats))
    }
}
