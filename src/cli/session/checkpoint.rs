//! Saving the board now and then, so that a killed run can go on.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;

use crate::cli::options::{Start, values};
use crate::cli::{Failure, console};
use crate::format::{Snapshot, reader};
use crate::host::BoardFile;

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
}

pub struct Checkpoint {
    file: BoardFile,
    every: Duration,
    last_saved: Instant,
}

impl CheckpointOptions {
    pub fn prepare(&self, start: &Start) -> Result<Option<Checkpoint>, Failure> {
        let Some(path) = &self.checkpoint else {
            return Ok(None);
        };
        if start.job().mutants {
            let problem = "a checkpoint is RLE, which cannot hold mutants; save with -o FILE.txt";
            return Err(Failure::refused(path, problem));
        }
        if reader::extension(path) != "rle" {
            let problem = "a checkpoint must be .rle, which keeps the rule, edges and generation";
            return Err(Failure::refused(path, problem));
        }
        Ok(Some(Checkpoint {
            file: BoardFile::prepare(path, start.job()).map_err(Failure::Usage)?,
            every: self.checkpoint_every,
            last_saved: Instant::now(),
        }))
    }
}

impl Checkpoint {
    pub fn save_if_due(&mut self, board: impl FnOnce() -> Snapshot) {
        if self.last_saved.elapsed() < self.every {
            return;
        }
        // The run is worth more than one checkpoint, and the disk may have room by the next.
        if let Err(failure) = self.save(&board()) {
            console::note(format!("{}; the run goes on", failure.text()));
        }
        self.last_saved = Instant::now();
    }

    pub fn save(&self, board: &Snapshot) -> Result<(), Failure> {
        self.file.save(board).map_err(Failure::Run)?;
        self.file.warning().into_iter().for_each(console::note);
        Ok(())
    }
}
