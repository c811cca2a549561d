//! A run's population, speed and memory, as a table or a chart, in flat memory.

mod chart;
mod recorder;
mod table;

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
