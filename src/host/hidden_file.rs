//! The hidden files that we put beside a user's file: the next content of a save, or a run's lock.
//!
//! A hidden file is locked while it is in use, and the OS frees the lock when the process ends. So an
//! unlocked hidden file was left by a killed process, and the next save in that folder removes it.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use same_file::Handle;

use super::files::{destination, is_stream};

const PREFIX: &str = ".threadlife-";
const TEMPORARY: &str = ".tmp";
const LOCK: &str = ".lock";

/// The hidden files of this process, for `abandon_all`.
static IN_USE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
static SWEPT_FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn in_use() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every hidden file, for an exit that runs no destructors. While the caller holds the result,
/// no thread can make a new hidden file.
pub(super) fn abandon_all() -> impl Sized {
    let paths = in_use();
    for path in paths.iter() {
        // The process is about to end, so an error cannot be reported.
        let _ = fs::remove_file(path);
    }
    paths
}

/// A locked file, which is removed when this value is dropped.
pub struct HiddenFile {
    pub(super) path: PathBuf,
    pub(super) file: File,
}

/// Another live process holds the lock.
pub struct InUse;

impl HiddenFile {
    pub(super) fn temporary_beside(destination: &Path) -> io::Result<HiddenFile> {
        let folder = destination.parent().unwrap_or(Path::new("."));
        sweep(folder);
        // `tempfile` would make the file private. `create_new` gives it the usual permissions.
        let made = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(TEMPORARY)
            .disable_cleanup(true)
            .make_in(folder, |path| HiddenFile::claim(path, File::create_new))?;
        Ok(made.into_file())
    }

    /// Stops other runs from writing `path`. The lock is on a separate file, because each save replaces
    /// the file at `path`. Returns `None` if there can be no lock file, as for a pipe.
    pub fn lock_for(path: &Path) -> Result<Option<HiddenFile>, InUse> {
        // A lock may be taken for only a moment: by `sweep`, or by a run that is just ending.
        const TRIES: usize = 5;
        if is_stream(path) {
            return Ok(None);
        }
        let destination = destination(path);
        let name = destination
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let path = destination.with_file_name(format!("{PREFIX}{name}{LOCK}"));
        let open = |path| File::create_new(path).or_else(|_| open_old(path));
        for _ in 0..TRIES {
            match HiddenFile::claim(&path, open) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    thread::sleep(Duration::from_millis(10));
                }
                claimed => return Ok(claimed.ok()),
            }
        }
        Err(InUse)
    }

    /// Opens and locks `path`. Fails with `AlreadyExists` if the lock is taken, and `tempfile` then
    /// tries another name. Where the file system has no locks, the file is used without a lock.
    fn claim<'a>(path: &'a Path, open: impl Fn(&'a Path) -> io::Result<File>) -> io::Result<Self> {
        let mut paths = in_use();
        let file = open(path)?;
        if let Err(TryLockError::WouldBlock) = lock(&file, path) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        let path = path.to_owned();
        paths.insert(path.clone());
        Ok(HiddenFile { path, file })
    }
}

impl Drop for HiddenFile {
    fn drop(&mut self) {
        let mut paths = in_use();
        // This fails, harmlessly, if a save has renamed the file.
        let _ = fs::remove_file(&self.path);
        paths.remove(&self.path);
    }
}

/// Opens an existing hidden file. NFS locks only a file that is open for writing, so writing is tried
/// first. Another user's file can be opened only for reading.
fn open_old(path: &Path) -> io::Result<File> {
    if !fs::symlink_metadata(path)?.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let writable = File::options().write(true).open(path);
    writable.or_else(|_| File::open(path))
}

/// Locks `file`. If `path` no longer names `file`, another process removed it first, so the lock counts
/// as taken.
fn lock(file: &File, path: &Path) -> Result<(), TryLockError> {
    file.try_lock()?;
    let ours = file.try_clone().and_then(Handle::from_file);
    match (ours, Handle::from_path(path)) {
        (Ok(ours), Ok(named)) if ours == named => Ok(()),
        _ => Err(TryLockError::WouldBlock),
    }
}

/// Removes the hidden files that killed processes left in `folder`. Each folder is searched only once.
fn sweep(folder: &Path) {
    let mut swept = SWEPT_FOLDERS.lock().unwrap_or_else(PoisonError::into_inner);
    if !swept.insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let is_ours =
            name.starts_with(PREFIX) && (name.ends_with(TEMPORARY) || name.ends_with(LOCK));
        let path = entry.path();
        if is_ours
            && !in_use().contains(&path)
            && let Ok(file) = open_old(&path)
            && lock(&file, &path).is_ok()
        {
            // This may fail for another user's file, which does no harm.
            let _ = fs::remove_file(&path);
        }
    }
}
