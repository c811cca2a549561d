//! Takes the samples, and hands them to each file.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::table::{EarlierRows, StatsTable};
use super::{StatsChart, StatsSample};
use crate::host::{files, usage};
use crate::simulator::engine::Board;

/// The time between flushes of the files, and between readings of the memory in use. Both can take
/// longer than a generation, so they are not done for every sample.
const REFRESH: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
pub(crate) enum StatsFormat {
    Csv,
    Svg,
}

impl StatsFormat {
    pub const BY_EXTENSION: [(&str, StatsFormat); 2] =
        [("csv", StatsFormat::Csv), ("svg", StatsFormat::Svg)];
}

pub(crate) struct Stats {
    first: u64,
    every: u64,
    files: Vec<StatsFile>,
    /// The board before the next sample, for counting births and deaths.
    previous: Option<Board>,
    rss_bytes: Option<u64>,
    next_refresh: Duration,
}

struct StatsFile {
    path: PathBuf,
    content: StatsOutput,
    /// Holds the file's error, after which the file gets no more samples.
    outcome: io::Result<()>,
}

enum StatsOutput {
    Table(Box<StatsTable>),
    Chart(Box<StatsChart>),
}

impl Stats {
    /// Samples board `first`, and each board whose number is a multiple of `every`.
    pub fn new(first: u64, every: u64) -> Stats {
        Stats {
            first,
            every,
            files: Vec::new(),
            previous: None,
            rss_bytes: None,
            next_refresh: Duration::ZERO,
        }
    }

    pub fn add_table(&mut self, path: &Path, earlier: EarlierRows) -> io::Result<()> {
        let table = StatsTable::open(path, earlier)?;
        self.add_file(path, StatsOutput::Table(Box::new(table)));
        Ok(())
    }

    pub fn add_chart(&mut self, path: &Path, chart: StatsChart) {
        self.add_file(path, StatsOutput::Chart(Box::new(chart)));
    }

    fn add_file(&mut self, path: &Path, content: StatsOutput) {
        self.files.push(StatsFile {
            path: path.to_owned(),
            content,
            outcome: Ok(()),
        });
    }

    /// Returns the number of generations until `observe` needs a board: a sampled board, or the board
    /// before it.
    pub fn until_needed(&self, generation: u64) -> u64 {
        (self.until_sample(generation) - 1).max(1)
    }

    fn until_sample(&self, generation: u64) -> u64 {
        self.every - generation % self.every
    }

    /// Takes a sample if one is due. `board` is called only if the board is needed.
    pub fn observe(&mut self, generation: u64, elapsed: Duration, board: impl FnOnce() -> Board) {
        let refreshes = elapsed >= self.next_refresh;
        if refreshes {
            self.next_refresh = elapsed + REFRESH;
            self.rss_bytes = usage::rss_bytes();
        }
        if generation == self.first || generation.is_multiple_of(self.every) {
            self.record(generation, elapsed, board());
        } else if self.until_sample(generation) == 1 {
            self.previous = Some(board());
        }
        if refreshes {
            self.flush();
        }
    }

    fn record(&mut self, generation: u64, elapsed: Duration, board: Board) {
        let before = self.previous.as_ref().unwrap_or(&board);
        let sample = StatsSample {
            generation,
            census: board.census(before),
            seconds: elapsed.as_secs_f64(),
            rss_bytes: self.rss_bytes,
        };
        self.previous = Some(board);
        for file in self.files.iter_mut().filter(|file| file.outcome.is_ok()) {
            match &mut file.content {
                StatsOutput::Table(table) => file.outcome = table.add(sample),
                StatsOutput::Chart(chart) => chart.history.add(sample),
            }
        }
    }

    fn flush(&mut self) {
        for file in self.files.iter_mut().filter(|file| file.outcome.is_ok()) {
            if let StatsOutput::Table(table) = &mut file.content {
                file.outcome = table.flush();
            }
        }
    }

    pub fn has_failed(&self) -> bool {
        self.files.iter().any(|file| file.outcome.is_err())
    }

    /// Brings every file up to date, the charts too.
    pub fn save(&mut self) {
        self.flush();
        for file in &mut self.files {
            if let StatsOutput::Chart(chart) = &file.content {
                file.outcome = chart.save(&file.path, self.first);
            }
        }
    }

    /// Saves every file. Returns the error of the first file that failed, with the file's name.
    pub fn finish(mut self) -> Result<(), String> {
        self.save();
        for file in self.files {
            let name = files::shown(&file.path);
            let advice = "free some space, or raise --stats-every";
            let explain = |cause| format!("{name}: it is incomplete ({cause}); {advice}");
            file.outcome.map_err(explain)?;
        }
        Ok(())
    }
}
