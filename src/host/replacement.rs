//! Saves a file so that a kill or a full disk leaves the old content whole.
//!
//! The new content goes to a hidden file in the same folder, which is then renamed over the old file.
//! A rename is atomic: a reader sees all of the old content or all of the new content.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::files::{cannot_write, destination, is_stream};
use super::hidden_file::HiddenFile;
use super::streams;

/// Checks, before any work is done, that `path` can be saved. The check leaves no file behind.
pub fn check_writable(path: &Path) -> Result<(), String> {
    if is_stream(path) {
        return Ok(());
    }
    Replacement::begin(path).map(drop).map_err(cannot_write)
}

pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut replacement = Replacement::begin(path)?;
    write(&mut replacement)?;
    replacement.commit()
}

/// Opens `path` directly, for output such as a log, which is worth keeping even when half written.
pub fn create(path: &Path) -> io::Result<File> {
    match is_stream(path) {
        true => streams::open(path),
        false => File::create(path),
    }
}

/// A file's next content. The file changes only at `commit`, so dropping this value cancels the save.
pub struct Replacement {
    out: BufWriter<File>,
    /// `None` for a device or a pipe, which is written to directly and never replaced.
    rename: Option<Rename>,
}

struct Rename {
    from: HiddenFile,
    to: PathBuf,
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Replacement> {
        if is_stream(path) {
            let out = BufWriter::new(streams::open(path)?);
            return Ok(Replacement { out, rename: None });
        }
        // Opening does not empty the file. It fails for a read-only file, which a rename would replace.
        let old = match File::options().write(true).open(path) {
            Ok(file) => Some(file.metadata()?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let to = destination(path);
        let from = HiddenFile::temporary_beside(&to)?;
        let replacement = Replacement {
            out: BufWriter::new(from.file.try_clone()?),
            rename: Some(Rename { from, to }),
        };
        if let Some(old) = old
            && !replacement.take_owner_and_permissions(&old)?
        {
            // The rename would take the file away from its owner.
            return Err(io::Error::other("it belongs to another user"));
        }
        Ok(replacement)
    }

    /// Returns `false` if the owner could not be set. Only root can give a file to another user.
    pub(super) fn take_owner_and_permissions(&self, like: &Metadata) -> io::Result<bool> {
        let file = self.out.get_ref();
        let has_owner = give_to_owner(file, like)?;
        file.set_permissions(like.permissions())?;
        Ok(has_owner)
    }

    pub fn commit(self) -> io::Result<()> {
        let file = self.out.into_inner()?;
        let Some(Rename { from, to }) = self.rename else {
            return Ok(());
        };
        // The content must reach the disk before the rename, or a power cut could leave an empty file.
        match file.sync_all() {
            Err(error) if !cannot_sync(&error) => Err(error),
            _ => fs::rename(&from.path, to),
        }
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(unix)]
fn give_to_owner(file: &File, like: &Metadata) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};

    // These are two calls because a member of the group may set the group, but not the owner.
    let _ = fchown(file, None, Some(like.gid()));
    let _ = fchown(file, Some(like.uid()), None);
    Ok(file.metadata()?.uid() == like.uid())
}

#[cfg(not(unix))]
fn give_to_owner(_file: &File, _like: &Metadata) -> io::Result<bool> {
    Ok(true)
}

/// Returns `true` if `error` says only that the file system does not support syncing, as on a network
/// share under macOS. The data is still written.
fn cannot_sync(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use nix::errno::Errno;

        let code = Errno::from_raw(error.raw_os_error().unwrap_or(0));
        if [Errno::ENOTSUP, Errno::ENOTTY].contains(&code) {
            return true;
        }
    }
    matches!(
        error.kind(),
        io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput
    )
}

#[cfg(unix)]
#[test]
fn a_file_system_that_cannot_sync_is_told_from_one_that_fails() {
    use nix::errno::Errno;

    assert!(cannot_sync(&Errno::ENOTSUP.into()) && cannot_sync(&Errno::EINVAL.into()));
    assert!(!cannot_sync(&Errno::EIO.into()) && !cannot_sync(&Errno::ENOSPC.into()));
}
