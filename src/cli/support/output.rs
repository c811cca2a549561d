//! A file that a board will be saved to.

use std::io;
use std::path::{Path, PathBuf};

use super::{console, files};
use crate::cli::Failure;
use crate::engine::Job;
use crate::format::{MOST_FILE_BYTES, OutputFormat, Snapshot};

pub struct Output {
    pub path: PathBuf,
    pub format: OutputFormat,
}

impl Output {
    /// Refuses now whatever would make the save fail after the run.
    pub fn prepare(path: &Path, job: Job) -> Result<Output, Failure> {
        let refuse = |problem| Failure::refused(path, problem);
        let format = files::by_extension(path, &OutputFormat::BY_EXTENSION).map_err(refuse)?;
        format.check(job.size, job.mutants).map_err(refuse)?;
        files::check_writable(path).map_err(refuse)?;
        Ok(Output {
            path: path.to_owned(),
            format,
        })
    }

    pub fn save(&self, snapshot: &Snapshot) -> Result<(), Failure> {
        files::replace(&self.path, |out| self.format.write(out, snapshot))
            .map_err(|cause| self.failure(&cause))?;
        // Only RLE's length cannot be known before the run.
        if self.format == OutputFormat::Rle
            && self
                .path
                .metadata()
                .is_ok_and(|data| data.len() > MOST_FILE_BYTES as u64)
        {
            console::note(format_args!(
                "{} is past the limit for reading it back; .pbm is smaller",
                self.path.display()
            ));
        }
        Ok(())
    }

    pub fn save_or_print(&self, snapshot: &Snapshot) -> Result<(), Failure> {
        self.save(snapshot)
            .or_else(|failure| print_instead(snapshot, &failure))
    }

    pub fn failure(&self, cause: &io::Error) -> Failure {
        Failure::Run(format!(
            "{}: the save failed ({cause})",
            self.path.display()
        ))
    }
}

/// So that a failed save loses nothing.
pub fn print_instead(snapshot: &Snapshot, failure: &Failure) -> Result<(), Failure> {
    console::print_final_board(&snapshot.grid, snapshot.generation)?;
    Err(Failure::Run(format!(
        "{}, so the board is on standard output",
        failure.text()
    )))
}
