//! Giving a file new content, so that a kill or a full disk leaves the old content whole.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::files::{cannot_write, destination, is_stream};
use super::hidden_file::{self, HiddenFile};
use super::streams;

/// Finds out now, and leaves no trace.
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

/// Opens a file that is written bit by bit, and is worth keeping even if it is half done.
pub fn create(path: &Path) -> io::Result<File> {
    match is_stream(path) {
        true => streams::open(path),
        false => File::create(path),
    }
}

/// A file's next content. The old content stays until `commit`, and is kept if this is dropped.
pub struct Replacement {
    out: BufWriter<File>,
    way: Way,
}

enum Way {
    /// A device or a named pipe is written to, and never replaced.
    Stream,
    /// `old` is for a folder that turns out to refuse the rename, as a sticky one may.
    Rename {
        temporary: HiddenFile,
        destination: PathBuf,
        old: Option<File>,
    },
    /// The folder takes no new file, or the old one is another's, so the content waits elsewhere.
    Overwrite(File),
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Replacement> {
        if is_stream(path) {
            return Ok(Replacement::new(streams::open(path)?, Way::Stream));
        }
        // This does not truncate. It refuses a folder or a read-only file, as a rename would not.
        let old = match OpenOptions::new().write(true).open(path) {
            Ok(file) => Some(file),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let destination = destination(path);
        let temporary = match HiddenFile::temporary_beside(&destination) {
            Ok(temporary) => temporary,
            Err(error) => {
                let old = old.filter(|_| is_forbidden(&error)).ok_or(error)?;
                return Ok(Replacement::new(tempfile::tempfile()?, Way::Overwrite(old)));
            }
        };
        let file = temporary.file.try_clone()?;
        let old_data = old.as_ref().map(File::metadata).transpose()?;
        let way = Way::Rename {
            temporary,
            destination,
            old,
        };
        let mut replacement = Replacement::new(file, way);
        if let Some(data) = old_data
            && !replacement.take_owner_and_permissions(&data)?
            && let Way::Rename { old, .. } = &mut replacement.way
            && let Some(old) = old.take()
        {
            // A rename would take the file away from its owner.
            return Ok(Replacement::new(tempfile::tempfile()?, Way::Overwrite(old)));
        }
        Ok(replacement)
    }

    /// Returns whether the owner could be set, which only root can do for another's file.
    pub(super) fn take_owner_and_permissions(&mut self, like: &Metadata) -> io::Result<bool> {
        let file = self.out.get_ref();
        let has_owner = give_to_owner(file, like)?;
        file.set_permissions(like.permissions())?;
        Ok(has_owner)
    }

    fn new(file: File, way: Way) -> Replacement {
        let out = BufWriter::new(file);
        Replacement { out, way }
    }

    pub fn commit(self) -> io::Result<()> {
        let new = self.out.into_inner()?;
        match self.way {
            Way::Stream => Ok(()),
            Way::Overwrite(old) => overwrite(old, new),
            Way::Rename {
                temporary,
                destination,
                old,
            } => {
                sync(&new)?;
                match (fs::rename(&temporary.path, destination), old) {
                    (Err(error), Some(old)) if is_forbidden(&error) => overwrite(old, new),
                    (renamed, _) => renamed,
                }
            }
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

/// Whether we are not allowed, and the disk is fine. A file that is mounted on its own is "busy".
fn is_forbidden(error: &io::Error) -> bool {
    use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(
        error.kind(),
        PermissionDenied | ReadOnlyFilesystem | ResourceBusy
    )
}

/// This is not atomic, but it claims the disk space before it touches the old content.
fn overwrite(mut old: File, mut new: File) -> io::Result<()> {
    let _uninterrupted = hidden_file::in_use();
    let old_length = old.seek(SeekFrom::End(0))?;
    new.seek(SeekFrom::Start(old_length))?;
    if let Err(error) = io::copy(&mut new, &mut old) {
        old.set_len(old_length)?;
        return Err(error);
    }
    old.rewind()?;
    new.rewind()?;
    let length = io::copy(&mut new, &mut old)?;
    old.set_len(length)?;
    sync(&old)
}

#[cfg(unix)]
fn give_to_owner(file: &File, like: &Metadata) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};

    // Each fails unless we are root, or it changes nothing, or we are in the group.
    let _ = fchown(file, None, Some(like.gid()));
    let _ = fchown(file, Some(like.uid()), None);
    Ok(file.metadata()?.uid() == like.uid())
}

#[cfg(not(unix))]
fn give_to_owner(_file: &File, _like: &Metadata) -> io::Result<bool> {
    Ok(true)
}

fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|error| {
        if cannot_sync(&error) {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// Some file systems cannot, such as a network share under macOS. The data is written all the same.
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
