//! A class's download, as Canvas and Moodle make it: a folder or a zip, with an entry for each
//! student.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::{Part, Submission, is_zip};
use crate::host::copying::{is_clutter, names_in_zip};

#[derive(Clone, Copy, PartialEq, Eq)]
enum EntryKind {
    File,
    Folder,
    Link,
}

/// The kind of each entry, by its name.
type Entries = BTreeMap<String, EntryKind>;

/// The submissions of a class, sorted by name.
pub(crate) fn submissions_in(class: &Path) -> io::Result<Vec<Submission>> {
    let names = is_zip(class).then(|| names_in_zip(class)).transpose()?;
    let list = |folder: &Path| match &names {
        Some(names) => Ok(entries_in_zip(names, folder)),
        None => entries_in(folder),
    };
    let mut folder = if names.is_some() {
        PathBuf::new()
    } else {
        class.to_owned()
    };
    let mut entries = list(&folder)?;
    // A folder that only wraps the students' is passed through, but a lone student's is not.
    while let (1, Some((name, EntryKind::Folder))) = (entries.len(), entries.first_key_value()) {
        let inner = list(&folder.join(name))?;
        let is_student = |(name, kind): (&String, &EntryKind)| {
            *kind == EntryKind::Folder || is_zip(Path::new(name)) || from_canvas(name).is_some()
        };
        if inner.len() < 2 || !inner.iter().all(is_student) {
            break;
        }
        folder.push(name);
        entries = inner;
    }

    let mut submissions: BTreeMap<String, Submission> = BTreeMap::new();
    for (entry, kind) in entries {
        let canvas = from_canvas(&entry).filter(|_| kind == EntryKind::File);
        let (student, name) = match (canvas, kind) {
            (Some(known), _) => known,
            (None, EntryKind::Folder) => (entry.clone(), String::new()),
            (None, _) => (entry.clone(), entry.clone()),
        };
        let submission = submissions.entry(student.clone()).or_insert(Submission {
            name: entry.clone(),
            archive: names.is_some().then(|| class.to_owned()),
            parts: Vec::new(),
            refusal: (kind == EntryKind::Link).then_some("it is a link, which is not followed"),
        });
        if !submission.parts.is_empty() {
            submission.name = student;
        }
        submission.parts.push(Part {
            path: folder.join(entry),
            name: name.into(),
        });
    }
    Ok(submissions.into_values().collect())
}

fn entries_in(folder: &Path) -> io::Result<Entries> {
    let mut entries = Entries::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let kind = match entry.file_type()? {
            kind if kind.is_symlink() => EntryKind::Link,
            kind if kind.is_dir() => EntryKind::Folder,
            _ => EntryKind::File,
        };
        let name = entry.file_name().to_string_lossy().into_owned();
        entries.extend(is_handed_in(&name).then_some((name, kind)));
    }
    Ok(entries)
}

fn entries_in_zip(names: &[PathBuf], folder: &Path) -> Entries {
    let mut entries = Entries::new();
    for name in names
        .iter()
        .filter_map(|name| name.strip_prefix(folder).ok())
    {
        let mut parts = name.components();
        if let Some(Component::Normal(first)) = parts.next() {
            let first = first.to_string_lossy().into_owned();
            if is_handed_in(&first) {
                let kind = entries.entry(first).or_insert(EntryKind::File);
                if parts.next().is_some() {
                    *kind = EntryKind::Folder;
                }
            }
        }
    }
    entries
}

fn is_handed_in(name: &str) -> bool {
    !name.starts_with('.') && !is_clutter(Path::new(name))
}

/// Canvas puts every student's files side by side, as `NAME_USER_FILE_Life.java`, with `_LATE`
/// after the name and `-1` after a second upload. Returns the student, and the file's own name.
fn from_canvas(entry: &str) -> Option<(String, String)> {
    let words: Vec<&str> = entry.split('_').collect();
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_digit());
    let user = (1..words.len().saturating_sub(2))
        .find(|&at| is_number(words[at]) && is_number(words[at + 1]))?;
    let file = words[user + 2..].join("_");
    let (stem, extension) = file.rsplit_once('.').unwrap_or((&file, ""));
    let own = match stem.rsplit_once('-') {
        Some((own, upload)) if is_number(upload) && !own.is_empty() => own,
        _ => stem,
    };
    let dot = if extension.is_empty() { "" } else { "." };
    let name = format!("{own}{dot}{extension}");
    Path::new(&name).file_name()?;
    Some((words[..=user].join("_").replace("_LATE", ""), name))
}
