//! The checkpoint's file: saving it now and then, going on from it, and not losing an older one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;

use crate::cli::options::values;
use crate::cli::{Failure, console, input};
use crate::format::checkpoint::{self, Checkpoint, JobName, StressProgress};
use crate::format::{FormatError, OutputFormat, Snapshot, reader};
use crate::host::{BoardFile, files, replacement};

#[derive(Args, Clone)]
#[command(next_help_heading = "Long runs")]
pub struct CheckpointOptions {
    /// Keep saving the board here, so that a killed run can go on from it
    #[arg(long, value_name = "FILE.rle")]
    pub checkpoint: Option<PathBuf>,
    /// The time between checkpoints
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = values::duration)]
    #[arg(requires = "checkpoint")]
    checkpoint_every: Duration,
    /// Go on from the checkpoint to the same end, or start afresh if there is none
    #[arg(long, requires = "checkpoint")]
    pub resume: bool,
}

pub struct CheckpointFile {
    pub file: BoardFile,
    job: JobName,
    every: Duration,
    last_saved: Instant,
}

impl CheckpointOptions {
    /// The checkpoint to go on from, if one is wanted and there.
    pub fn saved(&self) -> Result<Option<Checkpoint>, Failure> {
        let path = self.checkpoint.as_deref();
        let Some(path) = path.filter(|path| self.resume && has_content(path)) else {
            return Ok(None);
        };
        let refuse = |error| self.cannot_resume(&input::explain(&error));
        read(path).map(Some).map_err(refuse)
    }

    pub fn cannot_resume(&self, problem: &str) -> Failure {
        let path = self.checkpoint.as_deref().expect("--resume requires it");
        let advice = "give another --checkpoint, or leave out --resume to start afresh";
        Failure::refused(path, format!("cannot resume: {problem}; {advice}"))
    }

    pub fn prepare(&self, job: JobName) -> Result<Option<CheckpointFile>, Failure> {
        let Some(path) = self.checkpoint.clone() else {
            return Ok(None);
        };
        if reader::extension(&path) != "rle" {
            let problem = "a checkpoint must be .rle, which keeps the rule, edges and generation";
            return Err(Failure::refused(&path, problem));
        }
        replacement::check_writable(&path).map_err(|problem| Failure::refused(&path, problem))?;
        let format = OutputFormat::Rle;
        Ok(Some(CheckpointFile {
            file: BoardFile { path, format },
            job,
            every: self.checkpoint_every,
            last_saved: Instant::now(),
        }))
    }
}

impl CheckpointFile {
    /// Copies what the file holds, unless a run from `first` loses nothing by replacing it.
    /// Says whether it did.
    pub fn back_up(&self, first: u64) -> Result<bool, Failure> {
        let path = &self.file.path;
        if !has_content(path) {
            return Ok(false);
        }
        let what = match read(path) {
            Ok(old) if old.job.difference_from(&self.job).is_none() => {
                if old.board.generation <= first {
                    return Ok(false);
                }
                format!(
                    "generation {} of this job (--resume goes on from it)",
                    old.board.generation
                )
            }
            _ => "the work of another run".to_owned(),
        };
        let backup = unused_backup_name(path);
        let copy = |out: &mut dyn io::Write| io::copy(&mut File::open(path)?, out).map(drop);
        replacement::replace(&backup, copy).map_err(|cause| {
            let problem = format!(
                "it holds {what}, which cannot be kept as {}",
                backup.display()
            );
            Failure::refused(path, format!("{problem}: {}", files::cannot_write(cause)))
        })?;
        console::note(format!(
            "{} held {what}, so it is kept as {}",
            path.display(),
            backup.display()
        ));
        Ok(true)
    }

    pub fn is_due(&self) -> bool {
        self.last_saved.elapsed() >= self.every
    }

    /// The run is worth more than one checkpoint, and the disk may have room by the next.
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

/// An empty file, as `mktemp` leaves, is no checkpoint.
fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|data| data.is_file() && data.len() > 0)
}

fn read(path: &Path) -> Result<Checkpoint, FormatError> {
    checkpoint::read(&reader::read_file(path)?)
}

/// `FILE.bak`, then `FILE.bak.2`, and so on.
fn unused_backup_name(path: &Path) -> PathBuf {
    let name = |number| {
        let mut name = path.as_os_str().to_owned();
        name.push(".bak");
        if number > 1 {
            name.push(format!(".{number}"));
        }
        PathBuf::from(name)
    };
    let is_unused = |name: &PathBuf| fs::symlink_metadata(name).is_err();
    (1_u64..)
        .map(name)
        .find(is_unused)
        .expect("names never run out")
}
