//! A file that a board will be saved to. Each error names the file.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::backup::{self, Backup};
use super::files::{self, shown};
use super::replacement;
use crate::format::{MOST_FILE_BYTES, OutputFormat, Snapshot, checkpoint};
use crate::life::{Edges, Rule, World};
use crate::simulator::engine::Job;

pub struct BoardFile {
    pub path: PathBuf,
    pub format: OutputFormat,
}

impl BoardFile {
    /// Checks before the run that the board can be saved at `path`, so that no work is wasted.
    pub fn prepare(path: &Path, job: Job) -> Result<BoardFile, String> {
        let refuse = |problem| format!("{}: {problem}", shown(path));
        let format = files::by_extension(path, &OutputFormat::BY_EXTENSION).map_err(refuse)?;
        if !job.is_plain {
            format.check_holds_mutants().map_err(refuse)?;
        }
        format.check_size(job.size).map_err(refuse)?;
        replacement::check_writable(path).map_err(refuse)?;
        let path = path.to_owned();
        Ok(BoardFile { path, format })
    }

    /// Makes a backup if the file holds a checkpoint. Call this before a save. An ordinary board gets no
    /// backup.
    pub fn keep_checkpoint(&self) -> Result<Option<Backup>, String> {
        let is_checkpoint = || File::open(&self.path).is_ok_and(checkpoint::is_one);
        match files::has_content(&self.path) && is_checkpoint() {
            true => backup::keep(&self.path, "a checkpoint"),
            false => Ok(None),
        }
    }

    pub fn save(&self, snapshot: &Snapshot) -> Result<(), String> {
        let saved = replacement::replace(&self.path, |out| self.format.write(out, snapshot));
        saved.map_err(|cause| self.failure(&cause))
    }

    /// Returns a note with the options that continue this game from a `.txt` file, which holds only the
    /// rows. Returns `None` if no option is needed.
    pub fn options_to_go_on(&self, board: &Snapshot, world: &World) -> Option<String> {
        let World { edges, laws } = world;
        let [mutate, spread] = world.chance_options(&board.grid);
        let options = [
            (laws.rule != Rule::CONWAY).then(|| format!("--rule {}", laws.rule)),
            (*edges != Edges::Dead).then(|| format!("--edges {edges}")),
            mutate,
            spread,
        ];
        let options = options.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let is_needed = self.format == OutputFormat::Txt && !options.is_empty();
        is_needed.then(|| {
            format!(
                "{} holds only the rows; run it with {options}",
                shown(&self.path)
            )
        })
    }

    pub fn failure(&self, cause: &io::Error) -> String {
        format!("{}: the save failed ({cause})", shown(&self.path))
    }

    /// Returns a warning if the saved file is too long to read back. Call this after a save. Only RLE
    /// needs the check, since the length of every other format is known before the run.
    pub fn warning(&self) -> Option<String> {
        let length = self.path.metadata().ok()?.len();
        let is_too_long = self.format == OutputFormat::Rle && length > MOST_FILE_BYTES as u64;
        let name = shown(&self.path);
        is_too_long.then(|| format!("{name} is past the limit for reading it back; use .pbm"))
    }
}
