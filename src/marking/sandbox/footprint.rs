//! Measures how much a folder has grown on disk, and undoes the growth.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// Even an empty file or folder takes about this many bytes on disk.
const BYTES_OF_AN_ENTRY: u64 = 4096;

/// The files of a folder at one moment.
pub(super) struct Footprint {
    folder: PathBuf,
    lengths: HashMap<PathBuf, u64>,
}

impl Footprint {
    pub fn of(folder: &Path) -> Footprint {
        let entries = entries_in(folder).map(|entry| (entry.path().to_owned(), length_of(&entry)));
        Footprint {
            folder: folder.to_owned(),
            lengths: entries.collect(),
        }
    }

    /// Returns the number of bytes that have been added since the footprint was taken.
    pub fn growth(&self) -> u64 {
        let growth_of = |entry: DirEntry| match self.lengths.get(entry.path()) {
            Some(&before) => length_of(&entry).saturating_sub(before),
            None => length_of(&entry).max(BYTES_OF_AN_ENTRY),
        };
        entries_in(&self.folder).map(growth_of).sum()
    }

    /// Removes each new file, and cuts each file that has grown back to its old length. A failure does
    /// no harm, since `growth` will still count the file.
    pub fn restore(&self) {
        for entry in entries_in(&self.folder) {
            let path = entry.path();
            let _ = match self.lengths.get(path) {
                None => fs::remove_file(path).or_else(|_| fs::remove_dir(path)),
                Some(&before) if length_of(&entry) > before => {
                    let file = File::options().write(true).open(path);
                    file.and_then(|file| file.set_len(before))
                }
                Some(_) => Ok(()),
            };
        }
    }
}

fn entries_in(folder: &Path) -> impl Iterator<Item = DirEntry> {
    let entries = WalkDir::new(folder).contents_first(true);
    entries.into_iter().flatten()
}

/// Returns a file's length, or 0 for a link or a folder.
fn length_of(entry: &DirEntry) -> u64 {
    match entry.file_type().is_file() {
        true => entry.metadata().map_or(0, |data| data.len()),
        false => 0,
    }
}
