//! Questions about paths: where a path leads, and what kind of file is there.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

use crate::format::reader::extension;
use crate::words::as_text;

pub fn by_extension<T: Copy>(path: &Path, known: &[(&str, T)]) -> Result<T, String> {
    let found = known.iter().find(|(name, _)| *name == extension(path));
    found.map(|&(_, format)| format).ok_or_else(|| {
        let names: Vec<_> = known.iter().map(|(name, _)| format!(".{name}")).collect();
        format!("the extension gives the format; use {}", names.join(", "))
    })
}

/// Returns the path as text that is safe to print on a terminal.
pub fn shown(path: &Path) -> String {
    as_text(&path.to_string_lossy())
}

/// Returns `path`, followed by each target in its chain of symbolic links.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 40;
    let next = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    let first = std::path::absolute(path).unwrap_or(path.to_owned());
    std::iter::successors(Some(first), next).take(MOST_LINKS)
}

/// Returns the file that a write to `path` would change, after any symbolic links. The file need not
/// exist.
pub fn destination(path: &Path) -> PathBuf {
    let path = links(path).last().expect("it begins with the path itself");
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder
        .zip(path.file_name())
        .map_or(path.clone(), |(folder, name)| folder.join(name))
}

/// Returns `true` if the two paths name the same file. The file need not exist.
pub fn are_the_same(one: &Path, other: &Path) -> bool {
    destination(one) == destination(other)
        || handle(one).is_some_and(|one| Some(one) == handle(other))
}

/// Returns `true` if standard input was redirected from this file.
pub fn is_standard_input(path: &Path) -> bool {
    handle(path).is_some_and(|file| Some(file) == Handle::stdin().ok())
}

/// Returns a handle for a regular file only, since opening a named pipe would wait for the pipe's other
/// end.
pub(super) fn handle(path: &Path) -> Option<Handle> {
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

/// Returns `true` for a device, a named pipe, or a stream that this process inherited, such as
/// `/dev/stdout` redirected to a log. A save writes to such a path directly, and never replaces it.
pub fn is_stream(path: &Path) -> bool {
    let is_open_stream = |link: PathBuf| {
        let is_of_a_process = link.starts_with("/proc") || link.starts_with("/dev");
        is_of_a_process && link.parent().is_some_and(|folder| folder.ends_with("fd"))
    };
    let is_special = |data: fs::Metadata| !data.is_file() && !data.is_dir();
    fs::metadata(path).is_ok_and(is_special) || links(path).any(is_open_stream)
}

/// Returns `true` for a regular file that is not empty. An empty file, as `mktemp` makes, holds no work.
pub fn has_content(path: &Path) -> bool {
    !is_stream(path) && fs::metadata(path).is_ok_and(|data| data.is_file() && data.len() > 0)
}
