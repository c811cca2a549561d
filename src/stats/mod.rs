//! A run's population, speed and memory, as a table or a chart, in flat memory.

mod chart;
mod recorder;
mod sample;
mod table;

pub(crate) use recorder::{Stats, StatsFormat};
pub(crate) use table::EarlierRows;
