//! The functions that a built program takes from libraries, read from the linker's map.
//!
//! ThreadSanitizer cannot see inside a library. If a library's function orders two threads, the
//! sanitizer reports a race that cannot happen. So we are sure of a race only if we know every library
//! function that the program calls.

use std::collections::BTreeSet;
use std::path::Path;

use cpp_demangle::{DemangleOptions, Symbol};

const KNOWN: &str = include_str!("known.txt");
const HARMLESS_LIBRARIES: [&str; 5] = ["libm.", "libm-", "libmvec", "libncurses", "libtinfo"];
/// Every file that was compiled for the sanitizer calls this function.
const SANITIZERS_MARK: &str = "__tsan_init";

pub(super) struct Imports {
    /// The functions' names, as C++ writes them. The functions of our own C files and of harmless
    /// libraries are left out.
    pub names: BTreeSet<String>,
    /// Handed-in files of machine code, such as `timer.o`, that the sanitizer does not see into.
    pub uninstrumented_files: BTreeSet<String>,
}

/// A symbol's entry in the map's table of cross references.
struct MapEntry<'a> {
    symbol: &'a str,
    /// The first file defines the symbol, and the others use it.
    files: Vec<&'a str>,
}

impl Imports {
    /// Reads the linker's `maps`. The student's files lie in `copy`. The folder `ours`, also in `copy`,
    /// holds the detector's files.
    pub fn read(maps: &str, copy: &Path, ours: &Path) -> Imports {
        let is_ours = |file: &str| Path::new(file).starts_with(ours);
        let is_students = |file: &str| {
            let path = Path::new(file);
            (path.is_relative() || path.starts_with(copy)) && !is_ours(file)
        };
        let mut names = BTreeSet::new();
        let (mut used_files, mut instrumented_files) = (BTreeSet::new(), BTreeSet::new());
        for MapEntry { symbol, files } in entries(maps) {
            let (definer, users) = (files[0], &files[1..]);
            if symbol == SANITIZERS_MARK {
                instrumented_files.extend(files.iter().map(|file| file_name(file)));
            } else if !users.iter().any(|user| is_students(user)) {
                continue;
            } else if is_students(definer) {
                used_files.insert(file_name(definer));
            } else if !is_ours(definer) && !is_harmless(definer) {
                names.extend(plain_name(symbol));
            }
        }
        let uninstrumented_files = used_files.difference(&instrumented_files);
        Imports {
            names,
            uninstrumented_files: uninstrumented_files.map(|&name| name.to_owned()).collect(),
        }
    }

    pub fn unknown(&self) -> impl Iterator<Item = &str> {
        let lines = KNOWN.lines().filter(|line| !line.starts_with('#'));
        let patterns: Vec<&str> = lines.flat_map(str::split_whitespace).collect();
        let names = self.names.iter().map(String::as_str);
        names.filter(move |name| !patterns.iter().any(|pattern| fits(name, pattern)))
    }
}

/// Reads the table of cross references at the end of each map. A line of the table is `SYMBOL FILE`, or
/// only `FILE` after blanks.
fn entries(maps: &str) -> Vec<MapEntry<'_>> {
    let mut entries: Vec<MapEntry> = Vec::new();
    for table in maps.split("\nCross Reference Table\n\n").skip(1) {
        // The first line has the titles, and an empty line belongs to the next map.
        for line in table.lines().skip(1).take_while(|line| !line.is_empty()) {
            let (symbol, file) = line.split_once(' ').unwrap_or_default();
            let file = file.trim_start();
            match entries.last_mut() {
                Some(entry) if symbol.is_empty() => entry.files.push(file),
                _ => entries.push(MapEntry {
                    symbol,
                    files: vec![file],
                }),
            }
        }
    }
    entries
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn is_harmless(library: &str) -> bool {
    let name = file_name(library);
    HARMLESS_LIBRARIES
        .iter()
        .any(|start| name.starts_with(start))
}

/// Returns a name such as `std::thread::join`, or `None` for a class's table or type.
fn plain_name(symbol: &str) -> Option<String> {
    let symbol = symbol.split('@').next().unwrap_or(symbol);
    if !symbol.starts_with("_Z") {
        return Some(symbol.to_owned());
    } else if symbol.starts_with("_ZT") {
        return None;
    }
    let options = DemangleOptions::new().no_params().no_return_type();
    let name = Symbol::new(symbol).ok();
    let name = name.and_then(|name| name.demangle_with_options(&options).ok());
    Some(name.unwrap_or(symbol.to_owned()))
}

fn fits(name: &str, pattern: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else {
        return name == pattern;
    };
    let Some(name) = name.strip_prefix(start) else {
        return false;
    };
    let mut cuts = name.char_indices().map(|(at, _)| at).chain([name.len()]);
    cuts.any(|at| fits(&name[at..], rest))
}
