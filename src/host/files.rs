//! Where a file is, and whether it can be written.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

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

/// A device or a named pipe, which is written to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|data| !data.is_file() && !data.is_dir())
}
