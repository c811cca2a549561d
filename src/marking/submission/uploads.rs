//! Giving uploaded files their own names back.
//!
//! When a student uploads `Life.java` again, Canvas calls it `Life-1.java`. But a student can also
//! call a file `lab-5.c`. The name alone cannot tell the two apart, so the other files decide.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Part;
use super::kinds::{is_document, is_makefile};
use super::sources::MOST_BYTES;
use crate::format::reader::extension;
use crate::marking::submission::Commands;
use crate::words::as_text;

/// In these languages, a build takes every source file, whatever its name.
const LINKED: [&str; 5] = ["c", "cpp", "cc", "cxx", "go"];

struct Upload<'a> {
    /// The name in the download, such as `NAME_11_901_life-1.c`.
    entry: &'a str,
    /// The end of `entry`, such as `life-1.c`.
    name: &'a str,
    /// The file's path until it is renamed.
    path: PathBuf,
    text: String,
}

/// Splits `life-2.c` into `life.c` and 2. Returns `None` if the name has no such number.
pub(super) fn without_number(name: &str) -> Option<(String, u64)> {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let (own, number) = stem.rsplit_once('-')?;
    let is_name = !own.trim_matches('.').is_empty();
    is_name.then_some((format!("{own}{extension}"), number.parse().ok()?))
}

/// Renames the `parts`, which lie in `folder` under their names in the download. Of several uploads of
/// one file, only the last is kept. Returns a note for each upload that was removed.
pub(super) fn restore_names(
    folder: &Path,
    parts: &[&Part],
    commands: &Commands,
) -> io::Result<Vec<String>> {
    let mut uploads: Vec<Upload> = parts
        .iter()
        .filter_map(|it| Upload::of(it, folder))
        .collect();
    let mentions = Mentions::in_all(&uploads, commands);
    // Canvas's id for a file counts up. So this order settles a tie between two uploads of the same
    // name.
    uploads.sort_by_key(|upload| (upload.entry.len(), upload.entry));
    let mut by_name: BTreeMap<String, Vec<(u64, Upload)>> = BTreeMap::new();
    for upload in uploads {
        let (name, number) = mentions.own_name(upload.name);
        by_name.entry(name).or_default().push((number, upload));
    }

    let mut notes = Vec::new();
    for (name, mut versions) in by_name {
        versions.sort_by_key(|(number, _)| *number);
        let (_, last) = versions.pop().expect("each name has an upload");
        let mut name_of_last = name.as_str();
        for (_, earlier) in &versions {
            if last.replaces(earlier) {
                fs::remove_file(&earlier.path)?;
                let [earlier, last] = [earlier.entry, last.entry].map(as_text);
                notes.push(format!("{earlier}, since the later upload {last} was used"));
            } else {
                earlier.rename(earlier.name)?;
                name_of_last = last.name;
            }
        }
        last.rename(name_of_last)?;
    }
    Ok(notes)
}

impl<'a> Upload<'a> {
    /// Returns `None` if the part was not copied, as happens to a link.
    fn of(part: &'a Part, folder: &Path) -> Option<Upload<'a>> {
        let path = folder.join(&part.entry.name);
        let mut bytes = Vec::new();
        let mut start = File::open(&path).ok()?.take(MOST_BYTES);
        start.read_to_end(&mut bytes).ok()?;
        let is_code = !is_document(&path) && !bytes.contains(&0);
        let code = if is_code { &bytes[..] } else { &[] };
        Some(Upload {
            entry: &part.entry.name,
            name: &part.name,
            text: String::from_utf8_lossy(code).into_owned(),
            path,
        })
    }

    fn rename(&self, name: &str) -> io::Result<()> {
        fs::rename(&self.path, self.path.with_file_name(name))
    }

    /// Returns `true` if this is a new version of `earlier`. Otherwise the two are different
    /// files of one program, such as `part-1.c` and `part-2.c`.
    fn replaces(&self, earlier: &Upload) -> bool {
        if self.name == earlier.name || !LINKED.contains(&extension(&self.path).as_str()) {
            return true;
        }
        let (new, old) = (self.telling_lines(), earlier.telling_lines());
        let are_alike = 2 * new.intersection(&old).count() >= new.len().min(old.len());
        are_alike || (self.has_main() && earlier.has_main())
    }

    /// Returns the file's lines, without those that any two files could share, such as `}` or an
    /// `#include`.
    fn telling_lines(&self) -> HashSet<&str> {
        let lines = self.text.lines().map(str::trim);
        let with_words = lines.filter(|line| line.contains(char::is_alphabetic));
        with_words.filter(|line| !line.starts_with('#')).collect()
    }

    fn has_main(&self) -> bool {
        self.text.contains("main(") || self.text.contains("main (")
    }
}

/// The words that a student's files and the course's commands could mean as names of files.
#[derive(Default)]
struct Mentions {
    /// Words such as `lab-5.h`, from any file.
    names: HashSet<String>,
    /// Words such as the `lab-5` of `lab-5.o`, from makefiles and commands. In other code,
    /// `size-1` is a subtraction.
    stems: HashSet<String>,
}

impl Mentions {
    fn in_all(uploads: &[Upload], commands: &Commands) -> Mentions {
        let mut mentions = Mentions::default();
        for command in commands.build.iter().chain(&commands.run) {
            mentions.add_recipe(command);
        }
        for upload in uploads {
            let plain = without_number(upload.name).map(|(plain, _)| plain);
            let plain = plain.as_deref().unwrap_or(upload.name);
            if is_makefile(Path::new(plain)) {
                mentions.add_recipe(&upload.text);
            } else {
                // A file's heading often has the file's own name, so that mention does not count.
                let others = words(&upload.text).filter(|it| ![upload.name, plain].contains(it));
                mentions.names.extend(others.map(str::to_owned));
            }
        }
        mentions
    }

    fn add_recipe(&mut self, text: &str) {
        for word in words(text) {
            self.names.insert(word.to_owned());
            self.stems.insert(stem(word).to_owned());
        }
    }

    /// Returns the name that the student gave a file, and the number that Canvas added, or 0.
    fn own_name(&self, name: &str) -> (String, u64) {
        let is_named = |name: &str| self.names.contains(last_word(name));
        let is_built = self.stems.contains(stem(last_word(name)));
        match without_number(name) {
            Some((plain, number)) if !is_named(name) && (is_named(&plain) || !is_built) => {
                (plain, number)
            }
            _ => (name.to_owned(), 0),
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter))
}

/// Returns the last word of a name. `words` splits a name that has a blank, so only that part can be
/// looked up.
fn last_word(name: &str) -> &str {
    words(name).last().unwrap_or(name)
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
