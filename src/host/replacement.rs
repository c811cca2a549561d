//! Giving a file new content, so that a kill or a full disk leaves the old content whole.

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use super::files::{cannot_write, destination, is_stream};

/// The temporary files that exist. Whoever holds this is not cut short by a second signal.
static TEMPORARIES: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn temporaries() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    TEMPORARIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every temporary file. No other is made while the result is held.
pub(super) fn abandon_all() -> impl Sized {
    let paths = temporaries();
    for path in paths.iter() {
        // There is no one left to tell.
        let _ = fs::remove_file(path);
    }
    paths
}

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

/// A file's next content. The old content stays until `commit`, and for good if this is dropped.
pub struct Replacement {
    out: BufWriter<File>,
    way: Way,
}

enum Way {
    /// A device or a named pipe is written to, and never replaced.
    Stream,
    /// `old` is for a folder that turns out to refuse the rename, as a sticky one may.
    Rename {
        temporary: Temporary,
        destination: PathBuf,
        old: Option<File>,
    },
    /// The folder takes no new file, so the content waits elsewhere.
    Overwrite(File),
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Replacement> {
        // This does not truncate. It refuses a folder or a read-only file, as a rename would not.
        let old = match OpenOptions::new().write(true).open(path) {
            Ok(file) if is_stream(path) => return Ok(Replacement::new(file, Way::Stream)),
            Ok(file) => Some(file),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let destination = destination(path);
        let (file, temporary) = match Temporary::beside(&destination) {
            Ok(made) => made,
            Err(error) => {
                let old = old.filter(|_| is_forbidden(&error)).ok_or(error)?;
                return Ok(Replacement::new(tempfile::tempfile()?, Way::Overwrite(old)));
            }
        };
        if let Some(old) = &old {
            file.set_permissions(old.metadata()?.permissions())?;
        }
        Ok(Replacement::new(
            file,
            Way::Rename {
                temporary,
                destination,
                old,
            },
        ))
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
                new.sync_all()?;
                match (fs::rename(&temporary.0, destination), old) {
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

/// As against a full or a failing disk. A file that is mounted on its own is "busy".
fn is_forbidden(error: &io::Error) -> bool {
    use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(
        error.kind(),
        PermissionDenied | ReadOnlyFilesystem | ResourceBusy
    )
}

/// Not atomic, but the room is claimed before any of the old content is touched.
fn overwrite(mut old: File, mut new: File) -> io::Result<()> {
    let _uninterrupted = temporaries();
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
    old.sync_all()
}

/// A hidden file that is removed when dropped, or by `abandon_all`.
struct Temporary(TempPath);

impl Temporary {
    fn beside(destination: &Path) -> io::Result<(File, Temporary)> {
        let mut paths = temporaries();
        let folder = destination.parent().unwrap_or(Path::new("."));
        // By our own `open`, so that it gets a new file's usual permissions and not private ones.
        let made = tempfile::Builder::new()
            .prefix(".threadlife-")
            .make_in(folder, |path| File::create_new(path))?;
        let (file, path) = made.into_parts();
        paths.insert(path.to_path_buf());
        Ok((file, Temporary(path)))
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut paths = temporaries();
        // It is gone already if it was renamed.
        let _ = fs::remove_file(&self.0);
        paths.remove(&*self.0);
    }
}
