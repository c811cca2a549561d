//! A file that a board will be saved to. Each error names the file.

use std::io;
use std::path::{Path, PathBuf};

use super::{files, replacement};
use crate::engine::Job;
use crate::format::{MOST_FILE_BYTES, OutputFormat, Snapshot};

pub struct BoardFile {
    pub path: PathBuf,
    pub format: OutputFormat,
}

impl BoardFile {
    /// Refuses now whatever would make the save fail after the run.
    pub fn prepare(path: &Path, job: Job) -> Result<BoardFile, String> {
        let refuse = |problem| format!("{}: {problem}", path.display());
        let format = files::by_extension(path, &OutputFormat::BY_EXTENSION).map_err(refuse)?;
        if job.mutants {
            format.check_holds_mutants().map_err(refuse)?;
        }
        format.check_size(job.size).map_err(refuse)?;
        replacement::check_writable(path).map_err(refuse)?;
        let path = path.to_owned();
        Ok(BoardFile { path, format })
    }

    pub fn save(&self, snapshot: &Snapshot) -> Result<(), String> {
        let saved = replacement::replace(&self.path, |out| self.format.write(out, snapshot));
        saved.map_err(|cause| self.failure(&cause))
    }

    pub fn failure(&self, cause: &io::Error) -> String {
        format!("{}: the save failed ({cause})", self.path.display())
    }

    /// After a save. Only RLE's length cannot be known before the run.
    pub fn warning(&self) -> Option<String> {
        let length = self.path.metadata().ok()?.len();
        let is_too_long = self.format == OutputFormat::Rle && length > MOST_FILE_BYTES as u64;
        let name = self.path.display();
        is_too_long.then(|| format!("{name} is past the limit for reading it back; use .pbm"))
    }
}
