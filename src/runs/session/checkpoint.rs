//! The checkpoint file: saving it regularly, resuming from it, and backing up an older checkpoint.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::Start;
use crate::format::checkpoint::{self, Checkpoint, JobName, StressProgress};
use crate::format::{FormatError, OutputFormat, Snapshot, reader};
use crate::host::console::{self, Failure, input, saving};
use crate::host::files::has_content;
use crate::host::{BoardFile, replacement};

pub struct CheckpointRequest {
    pub path: PathBuf,
    /// The time between checkpoints.
    pub every: Duration,
    /// If `true` and the file exists, the run continues from the file.
    pub resume: bool,
}

pub struct CheckpointFile {
    pub file: BoardFile,
    pub job: JobName,
    every: Duration,
    last_saved: Instant,
}

impl CheckpointRequest {
    /// Returns the checkpoint to resume from, if `--resume` was given and the file has content.
    pub(super) fn saved(&self) -> Result<Option<Checkpoint>, Failure> {
        if !self.resume || !has_content(&self.path) {
            return Ok(None);
        }
        let refuse = |error| self.cannot_resume(&input::explain(&error));
        read(&self.path).map(Some).map_err(refuse)
    }

    pub(super) fn cannot_resume(&self, problem: &str) -> Failure {
        let advice = "give another --checkpoint, or leave out --resume to start afresh";
        Failure::refused(&self.path, format!("cannot resume: {problem}; {advice}"))
    }

    pub(super) fn prepare(&self, job: JobName) -> Result<CheckpointFile, Failure> {
        let path = self.path.clone();
        if reader::extension(&path) != "rle" {
            let problem = "a checkpoint must be .rle, which keeps the rule, edges and generation";
            return Err(Failure::refused(&path, problem));
        }
        replacement::check_writable(&path).map_err(|problem| Failure::refused(&path, problem))?;
        let format = OutputFormat::Rle;
        Ok(CheckpointFile {
            file: BoardFile { path, format },
            job,
            every: self.every,
            last_saved: Instant::now(),
        })
    }
}

impl CheckpointFile {
    /// Backs the file up, unless a run from `start` loses nothing by replacing the file. Returns `true`
    /// if a backup was needed.
    pub fn back_up(&self, start: &Start) -> Result<bool, Failure> {
        let path = &self.file.path;
        if !has_content(path) {
            return Ok(false);
        }
        let is_start =
            |old: &Snapshot| old.generation == start.generation && old.grid == start.grid;
        let what = match read(path) {
            Ok(old) if start.saved_job.is_some() && is_start(&old.board) => return Ok(false),
            Ok(old) if old.job.difference_from(&self.job).is_none() => {
                let generation = old.board.generation;
                if generation <= start.generation {
                    return Ok(false);
                }
                format!("generation {generation} of this job (--resume goes on from it)")
            }
            Ok(_) => "the work of another run".to_owned(),
            Err(_) => "something other than a checkpoint of this job".to_owned(),
        };
        saving::keep(path, &what).map(|()| true)
    }

    pub fn is_due(&self) -> bool {
        self.last_saved.elapsed() >= self.every
    }

    /// Saves a checkpoint. A failure only prints a note, since the run is worth more than one
    /// checkpoint, and the disk may have room again by the next save.
    pub fn save_and_go_on(&mut self, board: &Snapshot, stress: StressProgress) {
        if let Err(failure) = self.save(board, stress) {
            console::note(format!("{}; the run goes on", failure.text()));
        }
        self.last_saved = Instant::now();
    }

    pub fn save(&self, board: &Snapshot, stress: StressProgress) -> Result<(), Failure> {
        let write = |out: &mut dyn io::Write| checkpoint::write(out, board, &self.job, stress);
        let saved = replacement::replace(&self.file.path, write);
        saved.map_err(|cause| Failure::Run(self.file.failure(&cause)))?;
        self.file.warning().into_iter().for_each(console::note);
        Ok(())
    }
}

fn read(path: &Path) -> Result<Checkpoint, FormatError> {
    checkpoint::read(&reader::read_file(path)?)
}
