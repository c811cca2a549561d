//! `.csv`: a row for each sample, streamed.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::Path;

use super::sample::Sample;

const HEADER: &[u8] = b"generation,population,births,deaths,seconds,rss_bytes\n";

pub(super) struct Table {
    csv: csv::Writer<File>,
    /// The last row that an earlier run left.
    earlier: Option<EarlierRow>,
}

#[derive(Clone, Copy)]
struct EarlierRow {
    generation: u64,
    seconds: f64,
}

impl Table {
    /// A resumed run keeps the rows up to its checkpoint, and goes on below them.
    pub fn open(path: &Path, resumed_at: Option<u64>) -> io::Result<Table> {
        let mut earlier = None;
        let file = match resumed_at {
            Some(generation) if path.is_file() => {
                let mut file = OpenOptions::new().read(true).write(true).open(path)?;
                earlier = cut_after(&mut file, generation)?;
                file
            }
            _ => File::create(path)?,
        };
        let csv = csv::WriterBuilder::new()
            .has_headers(false)
            .from_writer(file);
        if earlier.is_none() {
            io::Write::write_all(&mut csv.get_ref(), HEADER)?;
        }
        Ok(Table { csv, earlier })
    }

    pub fn add(&mut self, mut sample: Sample) -> io::Result<()> {
        if let Some(earlier) = self.earlier {
            if sample.generation <= earlier.generation {
                return Ok(());
            }
            sample.seconds += earlier.seconds;
        }
        let fields = (
            sample.generation,
            sample.population,
            sample.births,
            sample.deaths,
            format!("{:.6}", sample.seconds),
            sample.rss_bytes,
        );
        Ok(self.csv.serialize(fields)?)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.csv.flush()
    }
}

/// Leaves the whole rows up to `generation`, and gives the last. With none, it leaves nothing.
fn cut_after(file: &mut File, generation: u64) -> io::Result<Option<EarlierRow>> {
    let mut lines = BufReader::new(&*file);
    let mut line = Vec::new();
    let mut read = lines.read_until(b'\n', &mut line)?;
    let is_ours = line == HEADER;
    let mut kept_length = 0;
    let mut last = None;
    loop {
        line.clear();
        read += lines.read_until(b'\n', &mut line)?;
        match parse(&line) {
            Some(row) if is_ours && row.generation <= generation => last = Some(row),
            _ => break,
        }
        kept_length = read as u64;
    }
    file.set_len(kept_length)?;
    file.seek(SeekFrom::End(0))?;
    Ok(last)
}

fn parse(line: &[u8]) -> Option<EarlierRow> {
    let line = str::from_utf8(line).ok()?.strip_suffix('\n')?;
    let [generation, _, _, _, seconds, _] = line.split(',').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(EarlierRow {
        generation: generation.parse().ok()?,
        seconds: seconds.parse().ok()?,
    })
}
