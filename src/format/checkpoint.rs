//! A checkpoint is an RLE file whose comments name a job and record the job's progress.

use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

use super::{FormatError, Reader, Snapshot, rle};
use crate::life::Grid;
use crate::life::chance::digest;

/// The version of `Record`. A checkpoint of version 1 has only a board, with no record.
const VERSION: u32 = 2;

pub(crate) struct Checkpoint {
    pub board: Snapshot,
    pub job: JobName,
    pub stress: StressProgress,
}

/// The settings that decide a run's boards. The engine and the goal are left out, since they do not
/// change any board.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct JobName {
    /// The digest of the first board.
    pub start: String,
    /// The generation of the first board.
    pub first: u64,
    pub rule: String,
    pub edges: String,
    pub mutate: String,
    pub spread: String,
    /// The density of the new soups that `stress` loads, or `None` if `stress` loads no soups.
    pub reseed: Option<String>,
    pub seed: u64,
    /// False if threadlife chose the seed.
    pub seed_was_given: bool,
}

/// The totals that `stress` has counted over all its runs of a job.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct StressProgress {
    pub checked: u64,
    pub messages: u64,
    pub seconds: f64,
    pub reseeds: u64,
    /// The generation at which the latest new soup was loaded.
    pub reseeded_at: u64,
}

#[derive(Serialize, Deserialize)]
struct Record {
    checkpoint: u32,
    job: JobName,
    stress: StressProgress,
    /// The digest of the saved board, which shows whether the board was edited or damaged.
    digest: String,
}

impl JobName {
    pub fn name_for(board: &Grid) -> String {
        format!("{:016x}", digest(board))
    }

    /// Describes the first difference between this job and `wanted`. Returns `None` for the same job.
    pub fn difference_from(&self, wanted: &JobName) -> Option<String> {
        let settings = [
            ("rule", &self.rule, &wanted.rule),
            ("kind of edge", &self.edges, &wanted.edges),
            ("chance to mutate", &self.mutate, &wanted.mutate),
            ("chance to spread", &self.spread, &wanted.spread),
        ];
        for (name, ours, theirs) in settings {
            if ours != theirs {
                return Some(format!("its {name} is {ours}, not {theirs}"));
            }
        }
        let seeds_differ = match wanted.seed_was_given {
            true => self.seed != wanted.seed,
            false => self.seed_was_given,
        };
        if seeds_differ {
            Some(format!("its seed is {}", self.seed))
        } else if self.start != wanted.start || self.first != wanted.first {
            Some("it started from another board".to_owned())
        } else if self.reseed != wanted.reseed {
            Some("they differ in the new soups that `stress` loads".to_owned())
        } else {
            None
        }
    }
}

pub(crate) fn write(
    out: &mut dyn Write,
    board: &Snapshot,
    job: &JobName,
    stress: StressProgress,
) -> io::Result<()> {
    let record = Record {
        checkpoint: VERSION,
        job: job.clone(),
        stress,
        digest: JobName::name_for(&board.grid),
    };
    rle::write(out, board, &serde_json::to_string_pretty(&record)?)
}

/// Returns `true` if the first lines of `file` show that the file is a checkpoint.
pub(crate) fn is_one(file: impl Read) -> bool {
    let mut start = Vec::new();
    let is_read = file.take(4096).read_to_end(&mut start).is_ok();
    is_read && rle::our_notes(&start).next().is_some()
}

/// Returns the record in a file's comments, or `None` if the file is not a checkpoint.
fn record_in(bytes: &[u8]) -> Result<Option<Record>, FormatError> {
    let notes: Vec<&[u8]> = rle::our_notes(bytes).collect();
    match serde_json::from_slice::<Record>(&notes.concat()) {
        _ if notes.is_empty() => Ok(None),
        Ok(record) if record.checkpoint == VERSION => Ok(Some(record)),
        _ => Err(FormatError::new(
            "its checkpoint comments are damaged, or from a later release",
        )),
    }
}

/// Returns the job that a checkpoint belongs to, or `None` if the file is not a checkpoint.
pub(crate) fn job_in(bytes: &[u8]) -> Result<Option<JobName>, FormatError> {
    Ok(record_in(bytes)?.map(|record| record.job))
}

pub(crate) fn read(bytes: &[u8]) -> Result<Checkpoint, FormatError> {
    let record = record_in(bytes)?
        .ok_or_else(|| FormatError::new("it is a plain board, and not a checkpoint"))?;
    let board = Reader::new().parse(bytes)?;
    let is_in_order =
        record.job.first <= board.generation && record.stress.reseeded_at <= board.generation;
    if JobName::name_for(&board.grid) != record.digest || !is_in_order {
        return Err(FormatError::new("its board was changed after it was saved"));
    }
    Ok(Checkpoint {
        board,
        job: record.job,
        stress: record.stress,
    })
}
