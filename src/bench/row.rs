//! One line of a benchmark's results. The fields are the columns of its CSV and JSON.

use serde::Serialize;

/// One engine at one size. The measurements are `None` past its limit.
#[derive(Default, Serialize)]
pub(crate) struct Row {
    pub size: String,
    pub engine: &'static str,
    /// As asked for; a small board uses fewer threads.
    pub workers: Option<usize>,
    pub threads: Option<usize>,
    pub generations_per_second: Option<f64>,
    pub slowest: Option<f64>,
    pub fastest: Option<f64>,
    pub ratio_to_sequential: Option<f64>,
    pub context_switches_per_generation: Option<f64>,
    pub past_limit_of_cells: Option<usize>,
}

/// In generations a second.
pub(super) struct Speeds {
    pub median: f64,
    pub slowest: f64,
    pub fastest: f64,
}

impl Row {
    pub(super) fn speeds(&self) -> Option<Speeds> {
        Some(Speeds {
            median: self.generations_per_second?,
            slowest: self.slowest?,
            fastest: self.fastest?,
        })
    }

    /// The engine, with the workers asked for.
    pub(super) fn label(&self) -> String {
        match self.workers {
            Some(workers) => format!("{} ({workers})", self.engine),
            None => self.engine.to_owned(),
        }
    }
}
