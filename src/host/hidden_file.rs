//! Our hidden files beside a user's: the next content of a save, or a run's lock.
//!
//! Each is locked while it is in use. So one that a killed process left can be told from a live
//! one, and the next process that saves in its folder removes it.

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

/// The hidden files that exist. A second signal waits for whoever holds this lock.
static IN_USE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
static SWEPT_FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

pub(super) fn in_use() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes them all. No other is made while the result is held.
pub(super) fn abandon_all() -> impl Sized {
    let paths = in_use();
    for path in paths.iter() {
        // There is no one left to tell.
        let _ = fs::remove_file(path);
    }
    paths
}

/// Dropping it removes it.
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
        let mut paths = in_use();
        // By our own `open`, so that it gets a new file's usual permissions and not private ones.
        let create = |path: &Path| {
            let file = File::create_new(path)?;
            match lock(&file, path) {
                // A sweep came between the two, and another name will be tried.
                Err(TryLockError::WouldBlock) => Err(io::ErrorKind::AlreadyExists.into()),
                _ => Ok(file),
            }
        };
        let mut builder = tempfile::Builder::new();
        let builder = builder
            .prefix(PREFIX)
            .suffix(TEMPORARY)
            .disable_cleanup(true);
        let (file, path) = builder.make_in(folder, create)?.into_parts();
        paths.insert(path.to_path_buf());
        let path = path.to_path_buf();
        Ok(HiddenFile { path, file })
    }

    /// Keeps other runs from `path`. The lock is on a file of its own, since a save renames another
    /// over `path`. `None` where no lock can be had, as on some network shares.
    pub fn lock_for(path: &Path) -> Result<Option<HiddenFile>, InUse> {
        // A sweep holds an old lock for a moment, and a run that ends removes its own.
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
        for _ in 0..TRIES {
            let mut paths = in_use();
            let Ok(file) = File::create_new(&path).or_else(|_| open_old(&path)) else {
                return Ok(None);
            };
            match lock(&file, &path) {
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
                _ => {
                    paths.insert(path.clone());
                    return Ok(Some(HiddenFile { path, file }));
                }
            }
        }
        Err(InUse)
    }
}

impl Drop for HiddenFile {
    fn drop(&mut self) {
        let mut paths = in_use();
        // It is gone already if it was renamed.
        let _ = fs::remove_file(&self.path);
        paths.remove(&self.path);
    }
}

/// NFS locks only a file that is open for writing, and another user's can only be read.
fn open_old(path: &Path) -> io::Result<File> {
    if !fs::symlink_metadata(path)?.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let writable = File::options().write(true).open(path);
    writable.or_else(|_| File::open(path))
}

/// A file that was removed before we had its lock counts as taken.
fn lock(file: &File, path: &Path) -> Result<(), TryLockError> {
    file.try_lock()?;
    let ours = file.try_clone().and_then(Handle::from_file);
    match (ours, Handle::from_path(path)) {
        (Ok(ours), Ok(named)) if ours == named => Ok(()),
        _ => Err(TryLockError::WouldBlock),
    }
}

/// Removes what killed processes left, once for each folder.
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
            // Then someone else has a right to it.
            let _ = fs::remove_file(&path);
        }
    }
}
