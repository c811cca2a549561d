//! Backups of work that cannot be made again. Before a file with such work is replaced, the file is
//! copied to `FILE.bak`, then `FILE.bak.2`, and so on.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use super::files::{cannot_write, has_content, shown};
use super::replacement::Replacement;

/// A backup that has been made. `Display` gives the note for the user.
pub struct Backup {
    original: PathBuf,
    what: String,
    copy: PathBuf,
}

/// Copies `path` to a backup, unless an equal backup exists. Returns `None` if the file is missing or
/// empty. `what` describes the file's contents in the note, for example "earlier marks". The error names
/// the file.
pub fn keep(path: &Path, what: &str) -> Result<Option<Backup>, String> {
    if !has_content(path) {
        return Ok(None);
    }
    let name = |number| {
        let mut name = path.as_os_str().to_owned();
        name.push(".bak");
        if number > 1 {
            name.push(format!(".{number}"));
        }
        PathBuf::from(name)
    };
    let is_unused = |name: &Path| fs::symlink_metadata(name).is_err();
    let will_do = |name: &PathBuf| is_unused(name) || are_equal(path, name).unwrap_or(false);
    let copy = (1_u64..).map(name).find(will_do).expect("names never end");
    if is_unused(&copy) {
        write_copy(path, &copy).map_err(|cause| {
            let problem = format!("it holds {what}, which cannot be kept as {}", shown(&copy));
            format!("{}: {problem}: {}", shown(path), cannot_write(cause))
        })?;
    }
    Ok(Some(Backup {
        original: path.to_owned(),
        what: what.to_owned(),
        copy,
    }))
}

fn write_copy(original: &Path, copy: &Path) -> io::Result<()> {
    let mut original = File::open(original)?;
    let mut copy = Replacement::begin(copy)?;
    copy.take_owner_and_permissions(&original.metadata()?)?;
    io::copy(&mut original, &mut copy)?;
    copy.commit()
}

fn are_equal(one: &Path, other: &Path) -> io::Result<bool> {
    if !has_content(other) || one.metadata()?.len() != other.metadata()?.len() {
        return Ok(false);
    }
    let bytes = |path| File::open(path).map(|file| BufReader::new(file).bytes());
    for (one, other) in bytes(one)?.zip(bytes(other)?) {
        if one? != other? {
            return Ok(false);
        }
    }
    Ok(true)
}

impl fmt::Display for Backup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (original, copy) = (shown(&self.original), shown(&self.copy));
        write!(f, "{original} held {}, so it is kept as {copy}", self.what)
    }
}
