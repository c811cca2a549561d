//! `.csv`: a row for each sample, written while the run goes on.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use super::{JobHistory, StatsSample};
use crate::host::replacement;
use crate::life::{Census, Numbered};

const HEADER: &[u8] = b"generation,population,births,deaths,seconds,rss_bytes\n";

pub(super) struct StatsTable {
    file: BufWriter<File>,
    /// The last row that an earlier run left.
    earlier: Option<StatsSample>,
}

/// The rows that a resumed run keeps from its file: the rows up to its checkpoint.
#[derive(Default)]
pub(crate) struct EarlierRows {
    last: Option<StatsSample>,
    /// The length in bytes of the rows to keep, with the header.
    length: u64,
    /// The same rows, for a chart that has no numbers of its own.
    pub history: Option<JobHistory>,
    /// `true` if the run will write all the file's other rows again, so that no backup is needed.
    pub leave_nothing_out: bool,
}

impl EarlierRows {
    /// Reads the file of a job whose first board was `origin`. `run` is this run's range of generations.
    pub fn read(
        path: &Path,
        origin: &Numbered,
        run: RangeInclusive<u64>,
    ) -> io::Result<EarlierRows> {
        const LONGEST_LINE: u64 = 200;
        let mut file = BufReader::new(File::open(path)?);
        let mut next_line = || {
            let mut line = Vec::new();
            let mut limited = (&mut file).take(LONGEST_LINE);
            limited.read_until(b'\n', &mut line).map(|_| line)
        };
        let mut rows = EarlierRows::default();
        if next_line()? != HEADER {
            return Ok(rows);
        }
        let mut length = HEADER.len() as u64;
        loop {
            let line = next_line()?;
            length += line.len() as u64;
            let Some(row) = parse(&line) else {
                // A kill can cut the last line short.
                rows.leave_nothing_out = !line.ends_with(b"\n") && next_line()?.is_empty();
                return Ok(rows);
            };
            if row.generation == origin.generation
                && row.census.population != origin.board.population()
            {
                // The first population differs, so these rows belong to another job.
                return Ok(EarlierRows::default());
            } else if row.generation > *run.end() {
                return Ok(rows);
            } else if row.generation <= *run.start() {
                rows.last = Some(row);
                rows.length = length;
                let history = rows.history.get_or_insert_with(JobHistory::new);
                history.add(row);
            }
        }
    }
}

impl StatsTable {
    /// Opens the table, so that new rows are added below the `earlier` rows.
    pub fn open(path: &Path, earlier: EarlierRows) -> io::Result<StatsTable> {
        let mut file;
        if earlier.last.is_some() {
            file = OpenOptions::new().write(true).open(path)?;
            file.set_len(earlier.length)?;
            file.seek(SeekFrom::End(0))?;
        } else {
            file = replacement::create(path)?;
            file.write_all(HEADER)?;
        }
        Ok(StatsTable {
            file: BufWriter::new(file),
            earlier: earlier.last,
        })
    }

    pub fn add(&mut self, mut sample: StatsSample) -> io::Result<()> {
        if let Some(earlier) = self.earlier {
            if sample.generation <= earlier.generation {
                return Ok(());
            }
            sample.seconds += earlier.seconds;
        }
        let Census {
            population,
            births,
            deaths,
        } = sample.census;
        let counts = format!("{},{population},{births},{deaths}", sample.generation);
        let memory = sample
            .rss_bytes
            .map(|it| it.to_string())
            .unwrap_or_default();
        writeln!(self.file, "{counts},{:.6},{memory}", sample.seconds)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Reads a row back. Births and deaths are left at 0, since a resumed run does not need them.
fn parse(line: &[u8]) -> Option<StatsSample> {
    let line = str::from_utf8(line).ok()?.strip_suffix('\n')?;
    let [generation, population, _, _, seconds, memory] = line.split(',').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    Some(StatsSample {
        generation: generation.parse().ok()?,
        census: Census {
            population: population.parse().ok()?,
            ..Census::default()
        },
        seconds: seconds.parse().ok()?,
        rss_bytes: memory.parse().ok(),
    })
}
