//! The files that a session reads and writes.

use std::path::{Path, PathBuf};

use super::{CheckpointRequest, StatsRequest, TraceRequest};
use crate::format::checkpoint::Checkpoint;
use crate::host::HiddenFile;
use crate::host::console::{Failure, input};

pub struct SessionFiles {
    pub input: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub checkpoint: Option<CheckpointRequest>,
    pub stats: StatsRequest,
    pub trace: TraceRequest,
}

/// The session's files, after they have been locked against other runs.
pub struct LockedFiles {
    pub(super) files: SessionFiles,
    pub(super) locks: Vec<HiddenFile>,
    /// The checkpoint to resume from.
    pub(super) saved: Option<Checkpoint>,
}

impl SessionFiles {
    /// Locks the checkpoint and the statistics, since two runs on one file would overwrite each other's
    /// work.
    pub fn lock(self) -> Result<LockedFiles, Failure> {
        let mut locked: Vec<&Path> = Vec::new();
        let mut locks = Vec::new();
        for path in self.checkpoint_path().into_iter().chain(self.stats_paths()) {
            input::check_is_unused(path, &locked)?;
            let problem = "another run is writing it; wait for that one, or use another name";
            let lock = HiddenFile::lock_for(path).map_err(|_| Failure::refused(path, problem))?;
            locks.extend(lock);
            locked.push(path);
        }
        // The checkpoint is read after locking, so that no other run can still be writing it.
        let saved = self
            .checkpoint
            .as_ref()
            .map_or(Ok(None), CheckpointRequest::saved)?;
        Ok(LockedFiles {
            files: self,
            locks,
            saved,
        })
    }

    /// Returns `true` if the run saves a board over the file that it started from.
    pub fn replaces_input(&self) -> bool {
        self.checkpoint_is_input() || self.is_input(self.output.as_deref())
    }

    pub(super) fn checkpoint_is_input(&self) -> bool {
        self.is_input(self.checkpoint_path())
    }

    pub(super) fn writes_any(&self) -> bool {
        self.output.is_some()
            || self.checkpoint.is_some()
            || self.trace.keeps_files()
            || !self.stats.files.is_empty()
    }

    /// Returns the paths of the boards that the run reads and saves.
    pub(super) fn board_paths(&self) -> Vec<&Path> {
        let paths = [
            self.input.as_deref(),
            self.output.as_deref(),
            self.checkpoint_path(),
        ];
        paths.into_iter().flatten().collect()
    }

    pub(super) fn stats_paths(&self) -> impl Iterator<Item = &Path> {
        self.stats.files.iter().map(PathBuf::as_path)
    }

    fn checkpoint_path(&self) -> Option<&Path> {
        Some(&self.checkpoint.as_ref()?.path)
    }

    fn is_input(&self, path: Option<&Path>) -> bool {
        let both = path.zip(self.input.as_deref());
        both.is_some_and(|(path, input)| input::is_same_file(path, input))
    }
}

impl LockedFiles {
    pub fn saved_seed(&self) -> Option<u64> {
        Some(self.saved.as_ref()?.job.seed)
    }
}
