//! Where a file is, and replacing one atomically.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use crate::format::reader::extension;

pub fn by_extension<T: Copy>(path: &Path, known: &[(&str, T)]) -> Result<T, String> {
    let found = known.iter().find(|(name, _)| *name == extension(path));
    found.map(|&(_, format)| format).ok_or_else(|| {
        let names: Vec<_> = known.iter().map(|(name, _)| format!(".{name}")).collect();
        format!("the extension gives the format; use {}", names.join(", "))
    })
}

/// Where a write to `path` lands, after any symbolic links. The file need not exist.
pub fn destination(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or(path.to_owned());
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path = path
            .parent()
            .map_or(target.clone(), |folder| folder.join(&target));
    }
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder
        .zip(path.file_name())
        .map_or(path.clone(), |(folder, name)| folder.join(name))
}

/// They need not exist.
pub fn are_the_same(one: &Path, other: &Path) -> bool {
    destination(one) == destination(other)
        || handle(one).is_some_and(|one| Some(one) == handle(other))
}

/// Whether standard input was redirected from this file.
pub fn is_standard_input(path: &Path) -> bool {
    handle(path).is_some_and(|file| Some(file) == Handle::stdin().ok())
}

/// Only of a regular file: opening a named pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

pub fn cannot_write(cause: io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::NotFound => {
            "cannot write it, as its folder does not exist; create that first".to_owned()
        }
        _ => format!("cannot write it ({cause}); choose another place"),
    }
}

/// Finds out now, and leaves no trace.
pub fn check_writable(path: &Path) -> Result<(), String> {
    if is_stream(path) {
        Ok(())
    } else {
        Replacement::begin(path).map(drop).map_err(cannot_write)
    }
}

/// A device or a named pipe, which is written to and never replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|data| !data.is_file() && !data.is_dir())
}

/// A file's next content. The old content stays whole until `commit`, and for good if this is
/// dropped.
pub struct Replacement {
    out: BufWriter<File>,
    /// The temporary file and its destination.
    rename: Option<(TempPath, PathBuf)>,
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Replacement> {
        // Opening does not truncate. It refuses a folder or a read-only file, as a rename would
        // not.
        let old = match OpenOptions::new().write(true).open(path) {
            Ok(file) if is_stream(path) => {
                return Ok(Replacement {
                    out: BufWriter::new(file),
                    rename: None,
                });
            }
            Ok(file) => Some(file.metadata()?.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let destination = destination(path);
        // Made by our own `open`, so that it gets a new file's usual permissions and not private
        // ones.
        let temporary: NamedTempFile = tempfile::Builder::new()
            .prefix(".threadlife-")
            .make_in(destination.parent().unwrap_or(Path::new(".")), |path| {
                File::create_new(path)
            })?;
        let (file, temporary) = temporary.into_parts();
        old.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        Ok(Replacement {
            out: BufWriter::new(file),
            rename: Some((temporary, destination)),
        })
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.out.flush()?;
        let Some((temporary, destination)) = self.rename else {
            return Ok(());
        };
        self.out.into_inner()?.sync_all()?;
        Ok(temporary.persist(destination)?)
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

pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut replacement = Replacement::begin(path)?;
    write(&mut replacement)?;
    replacement.commit()
}
