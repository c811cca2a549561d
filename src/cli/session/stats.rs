//! `--stats`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::goal::Goal;
use super::job::Resumed;
use crate::cli::options::values;
use crate::cli::{Failure, input, saving};
use crate::host::{files, replacement};
use crate::stats::{EarlierRows, Stats, StatsFormat};

#[derive(Args, Clone)]
#[command(next_help_heading = "Long runs")]
pub struct StatsOptions {
    /// Record the population, speed and memory as .csv, or chart them as .svg (repeatable)
    #[arg(long, value_name = "FILE")]
    pub stats: Vec<PathBuf>,
    /// Record only the first board, and generations N, 2N and so on
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive)]
    #[arg(requires = "stats", allow_negative_numbers = true)]
    stats_every: u64,
}

impl StatsOptions {
    pub(super) fn check(&self, other_files: &[&Path]) -> Result<(), Failure> {
        let mut in_use = other_files.to_vec();
        for path in &self.stats {
            format_of(path)?;
            input::check_is_unused(path, &in_use)?;
            replacement::check_writable(path).map_err(|problem| Failure::refused(path, problem))?;
            in_use.push(path);
        }
        Ok(())
    }

    pub(super) fn open(
        &self,
        goal: Goal,
        resumed: Option<&Resumed>,
    ) -> Result<Option<Stats>, Failure> {
        let mut stats = Stats::new(goal.first, self.stats_every);
        for path in &self.stats {
            let refuse = |cause| Failure::cannot_write(path, cause);
            let format = format_of(path)?;
            let earlier = match (format, resumed) {
                (StatsFormat::Csv, Some(resumed)) if files::has_content(path) => {
                    EarlierRows::read(path, &resumed.origin, goal.from..=goal.last)
                        .map_err(refuse)?
                }
                _ => EarlierRows::default(),
            };
            if !earlier.leave_nothing_out {
                saving::keep(path, "what this run will not write again")?;
            }
            stats.add_file(path, format, earlier).map_err(refuse)?;
        }
        Ok((!self.stats.is_empty()).then_some(stats))
    }
}

fn format_of(path: &Path) -> Result<StatsFormat, Failure> {
    let format = files::by_extension(path, &StatsFormat::BY_EXTENSION);
    format.map_err(|problem| Failure::refused(path, problem))
}
