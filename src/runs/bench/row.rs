//! One line of a benchmark's results. The fields are the columns of its CSV and JSON.

use serde::Serialize;

/// One engine at one size. The measurements are `None` if the engine cannot run the board.
#[derive(Default, Serialize)]
pub(crate) struct BenchRow {
    pub size: String,
    pub engine: &'static str,
    /// The number of workers that was asked for. A small board may get fewer threads.
    pub workers: Option<usize>,
    pub threads: Option<usize>,
    pub generations_per_second: Option<f64>,
    pub slowest: Option<f64>,
    pub fastest: Option<f64>,
    pub ratio_to_sequential: Option<f64>,
    pub context_switches_per_generation: Option<f64>,
    pub past_limit_of_cells: Option<usize>,
    /// The speed divided by the same engine's speed with one worker, if several worker counts were
    /// given.
    pub speed_up: Option<f64>,
    /// The speed-up divided by the number of threads.
    pub efficiency: Option<f64>,
    /// The Karp-Flatt metric: the share of serial work for which Amdahl's law gives this speed-up.
    pub serial_fraction: Option<f64>,
}

/// Each speed is in generations a second.
pub(super) struct Speeds {
    pub median: f64,
    pub slowest: f64,
    pub fastest: f64,
}

impl BenchRow {
    pub(super) fn speeds(&self) -> Option<Speeds> {
        Some(Speeds {
            median: self.generations_per_second?,
            slowest: self.slowest?,
            fastest: self.fastest?,
        })
    }

    /// Fills in the speed-up and its related fields. `single` is the same engine's speed with one
    /// worker.
    pub(super) fn compare_with(&mut self, single: f64) {
        let Some((rate, threads)) = self.generations_per_second.zip(self.threads) else {
            return;
        };
        let (speed_up, threads) = (rate / single, threads as f64);
        self.speed_up = Some(speed_up);
        self.efficiency = Some(speed_up / threads);
        let serial_fraction = (1.0 / speed_up - 1.0 / threads) / (1.0 - 1.0 / threads);
        self.serial_fraction = (threads > 1.0).then_some(serial_fraction);
    }

    /// Returns the engine's name with the number of workers, such as "pool (2)".
    pub(super) fn label(&self) -> String {
        match self.workers {
            Some(workers) => format!("{} ({workers})", self.engine),
            None => self.engine.to_owned(),
        }
    }
}

/// By Amdahl's law, if a fifth of the work is serial, four workers are 1 / (0.2 + 0.8 / 4) = 2.5 times
/// as fast.
#[test]
fn the_serial_fraction_is_the_one_that_amdahls_law_needs() {
    let mut row = BenchRow {
        threads: Some(4),
        generations_per_second: Some(250.0),
        ..BenchRow::default()
    };
    row.compare_with(100.0);
    assert_eq!((row.speed_up, row.efficiency), (Some(2.5), Some(0.625)));
    assert!((row.serial_fraction.unwrap() - 0.2).abs() < 1e-12);
}
