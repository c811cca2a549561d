//! Built files, such as programs and classes: those that were handed in, and those that our build made.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use super::sources::{Sources, is_own};
use crate::format::reader::extension;
use crate::marking::sandbox::copying::{is_executable, names_in_zip};

const LIBRARIES: [&str; 6] = ["o", "a", "so", "dylib", "dll", "obj"];

fn files_in(folder: &Path) -> impl Iterator<Item = DirEntry> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    entries
        .flatten()
        .filter(|entry| entry.file_type().is_file())
}

/// Returns the built files below `top`, which must not run in place of the source. A library with no
/// source may be the course's own, so it is not returned.
pub(super) fn handed_in(top: &Path, sources: &Sources) -> Vec<PathBuf> {
    let compiled = sources.with(&["java", "c", "cpp", "cc", "cxx", "C", "go", "rs"]);
    let stems: Vec<String> = compiled.map(|source| stem(&source.path)).collect();
    let has_java = sources.with(&["java"]).next().is_some();
    let has_source = |path: &Path| stems.contains(&stem(path));
    let is_of_sources = |name: &PathBuf| extension(name) == "class" && has_source(name);
    let mut products = Vec::new();
    for file in files_in(top).map(DirEntry::into_path) {
        let is_product = match extension(&file).as_str() {
            // A class's name can differ from the name of its source file.
            "class" => has_java && (has_source(&file) || is_declared(&file, sources)),
            "jar" => names_in_zip(&file).is_ok_and(|names| names.iter().any(is_of_sources)),
            kind if LIBRARIES.contains(&kind) => has_source(&file),
            _ => !stems.is_empty() && is_machine_code(&file),
        };
        if is_product {
            products.extend(file.strip_prefix(top).map(Path::to_owned));
        }
    }
    products
}

/// Returns the file's name without its extension, and without an inner class's ending such as `$Worker`.
fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.split('$').next().unwrap_or_default().to_owned()
}

fn is_declared(class: &Path, sources: &Sources) -> bool {
    let declaration = format!("class {}", stem(class));
    sources
        .with(&["java"])
        .any(|source| source.text.contains(&declaration))
}

/// Returns `true` if the file is machine code for Linux, macOS or Windows.
pub(super) fn is_machine_code(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_read = File::open(path)
        .and_then(|mut file| file.read_exact(&mut start))
        .is_ok();
    is_read
        && matches!(
            &start,
            b"\x7fELF" | b"\xcf\xfa\xed\xfe" | [b'M', b'Z', 0x90, 0]
        )
}

/// The files of a folder and their dates, taken before a build.
pub(in crate::marking) struct Listing {
    folder: PathBuf,
    dates: HashMap<PathBuf, Option<SystemTime>>,
}

fn date(entry: &DirEntry) -> Option<SystemTime> {
    entry.metadata().ok()?.modified().ok()
}

impl Listing {
    pub fn of(folder: &Path) -> Listing {
        let files = files_in(folder).map(|entry| (entry.path().to_owned(), date(&entry)));
        Listing {
            folder: folder.to_owned(),
            dates: files.collect(),
        }
    }

    /// Returns the files that have been written since this listing was taken, relative to its folder.
    /// The build tools' scratch files are left out.
    pub(super) fn new_files(&self) -> Vec<PathBuf> {
        let is_scratch = |entry: &DirEntry| {
            let is_cargos = entry.path().with_file_name(".fingerprint").exists();
            entry.file_type().is_dir() && is_cargos
        };
        let entries = WalkDir::new(&self.folder).sort_by_file_name().into_iter();
        let entries = entries
            .filter_entry(|entry| is_own(entry) && !is_scratch(entry))
            .flatten();
        let is_new = |entry: &DirEntry| self.dates.get(entry.path()) != Some(&date(entry));
        let files = entries.filter(|entry| entry.file_type().is_file() && is_new(entry));
        let name = |entry: DirEntry| Some(entry.path().strip_prefix(&self.folder).ok()?.to_owned());
        files.filter_map(name).collect()
    }

    /// Returns the programs among the `new` files. Each name is returned only once, since a makefile may
    /// copy its program to `bin`.
    pub(super) fn programs_among<'a>(&self, new: &'a [PathBuf]) -> Vec<&'a PathBuf> {
        let mut programs: Vec<&PathBuf> = new.iter().filter(|it| self.is_program(it)).collect();
        programs.sort_by_key(|name| name.file_name());
        programs.dedup_by_key(|name| name.file_name());
        programs
    }

    fn is_program(&self, name: &Path) -> bool {
        let data = self.folder.join(name).metadata();
        let can_run = data.is_ok_and(|it| is_executable(&it));
        extension(name) == "exe" || (can_run && !is_library(name))
    }
}

pub(super) fn is_library(file: &Path) -> bool {
    LIBRARIES.contains(&extension(file).as_str())
}
