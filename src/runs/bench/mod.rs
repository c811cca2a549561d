//! The engines timed side by side, and the results as a table and a chart.

pub(crate) mod chart;
mod measure;
mod row;
mod speed_up_chart;
pub(crate) mod table;

pub(crate) use measure::{BenchCase, Benchmark};
pub(crate) use row::BenchRow;
