//! Records a job's population, speed, memory and time, as a table or a chart. The recording needs no
//! more memory for a long job than for a short job.

mod chart;
mod chart_file;
mod history;
mod recorder;
mod table;

pub(crate) use chart_file::StatsChart;
pub(crate) use history::JobHistory;
pub(crate) use recorder::{Stats, StatsFormat};
pub(crate) use table::EarlierRows;

/// The measurements of one generation.
#[derive(Clone, Copy, Default)]
struct StatsSample {
    generation: u64,
    census: crate::life::Census,
    seconds: f64,
    rss_bytes: Option<u64>,
}
