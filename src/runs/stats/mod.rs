//! A job's population, speed, memory and time, as a table or a chart, in flat memory.

mod chart;
mod chart_file;
mod history;
mod recorder;
mod table;

pub(crate) use chart_file::StatsChart;
pub(crate) use history::JobHistory;
pub(crate) use recorder::{Stats, StatsFormat};
pub(crate) use table::EarlierRows;

/// What is recorded of one generation.
#[derive(Clone, Copy, Default)]
struct StatsSample {
    generation: u64,
    census: crate::life::Census,
    seconds: f64,
    rss_bytes: Option<u64>,
}
