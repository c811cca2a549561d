//! Finding the work in a copy, below the folders and zips that only wrap it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::entry::may_be_program_in_zip;
use super::kinds::{is_document, is_report, is_zip};
use super::{MOST_WRAPPERS, Sources};
use crate::format::reader::extension;
use crate::host::files::shown;
use crate::marking::sandbox::copying::{Copier, names_in_zip};
use crate::marking::stop::Stop;
use crate::marking::submission::Commands;

/// Goes down through each wrapping folder or zip, and returns the folder that holds the work.
pub(super) fn unwrap(
    copy: &Path,
    copier: &mut Copier,
    commands: &Commands,
) -> Result<PathBuf, Stop> {
    let mut top = copy.to_owned();
    let mut beside_zips = Vec::new();
    for _ in 0..MOST_WRAPPERS {
        let mut entries = Vec::new();
        for entry in fs::read_dir(&top)? {
            entries.push(entry?.path());
        }
        entries.sort();
        if let Some(zip) = zip_with_program(&top, &entries, commands)? {
            let archive = copy.with_file_name("unpacking.zip");
            fs::rename(&zip, &archive)?;
            entries.retain(|entry| *entry != zip);
            // In a folder of their own, the zip's files cannot clash with the others.
            if !entries.is_empty() {
                top = new_folder_in(&top)?;
            }
            copier.unzip(&archive, Path::new(""), &top)?;
            beside_zips.extend(entries);
        } else if let Some(folder) = only_folder(&entries, commands) {
            top = folder.clone();
        } else {
            break;
        }
    }
    // The program may read a file that came beside its zip.
    for path in beside_zips {
        let place = top.join(path.file_name().unwrap_or_default());
        if place.symlink_metadata().is_err() {
            fs::rename(path, place)?;
        }
    }
    Ok(top)
}

/// Returns the zip to unpack, if no program lies outside the zips among `entries`.
fn zip_with_program(
    top: &Path,
    entries: &[PathBuf],
    commands: &Commands,
) -> Result<Option<PathBuf>, Stop> {
    let (mut zips, others): (Vec<&PathBuf>, Vec<&PathBuf>) = entries
        .iter()
        .partition(|it| is_zip(it) && !it.is_symlink());
    let is_run = |path: &&PathBuf| is_file_in_command(&name_of(path), commands);
    if zips.is_empty() || others.iter().any(is_run) || !Sources::read(top).files.is_empty() {
        return Ok(None);
    }
    if zips.len() > 1 {
        zips.retain(|zip| match names_in_zip(zip) {
            Ok(names) => names.iter().any(|name| may_be_program_in_zip(name)),
            Err(_) => true,
        });
    }
    if let [first, second, ..] = zips[..] {
        let [first, second] = [first, second].map(|zip| shown(name_of(zip).as_ref()));
        return Err(Stop::unbuilt(format!(
            "more than one zip could hold the program: {first} and {second}; keep one"
        )));
    }
    Ok(zips.pop().cloned())
}

/// Returns the only entry beside the reports, if it is a folder that no command names.
fn only_folder<'a>(entries: &'a [PathBuf], commands: &Commands) -> Option<&'a PathBuf> {
    let mut work = entries
        .iter()
        .filter(|it| !is_report(it) && extension(it) != "html");
    let (Some(only), None) = (work.next(), work.next()) else {
        return None;
    };
    let is_folder = only.is_dir() && !only.is_symlink();
    (is_folder && !is_folder_in_command(&name_of(only), commands)).then_some(only)
}

fn new_folder_in(parent: &Path) -> io::Result<PathBuf> {
    let mut name = String::from("unpacked");
    while parent.join(&name).symlink_metadata().is_ok() {
        name.push('_');
    }
    let folder = parent.join(name);
    fs::create_dir(&folder)?;
    Ok(folder)
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

fn words_of(commands: &Commands) -> impl Iterator<Item = &str> {
    let lines = commands.build.iter().chain(&commands.run);
    let words = lines.flat_map(|line| line.split([' ', '\'', '"', ';']));
    words.map(|word| word.trim_start_matches("./"))
}

/// Returns `true` if a command names `file` as a script, as in `node life.js`. Such a script may be in a
/// language that we do not know. A name with no extension does not count: that is a built program, whose
/// source may lie in the zip.
fn is_file_in_command(file: &str, commands: &Commands) -> bool {
    let is_script = file.contains('.') && !is_document(Path::new(file));
    is_script && words_of(commands).any(|word| word == file)
}

/// Returns `true` if a command names the folder, as `javac src/*.java` and `java life.Main` do.
/// `./life` and `life.py` name no folder.
fn is_folder_in_command(folder: &str, commands: &Commands) -> bool {
    let mut words = vec![""];
    words.extend(words_of(commands));
    words
        .windows(2)
        .any(|two| match two[1].strip_prefix(folder).map(str::as_bytes) {
            Some([]) => ["cd", "-C", "-cp", "-classpath"].contains(&two[0]),
            Some([b'/', ..] | [b'.', b'A'..=b'Z', ..]) => true,
            _ => false,
        })
}
