//! The entries of one folder or zip, sorted into students.

use std::collections::{BTreeMap, HashMap};

use super::naming::{EntryContent, EntryLabel, NAMINGS, Naming};
use super::student::Student;
use crate::marking::submission::entry::{EntryKind, FolderEntry};
use crate::marking::submission::kinds::{is_document, is_project_folder, is_report, is_source};

pub(super) struct Roll {
    /// Sorted by name.
    pub students: Vec<Student>,
    /// The names of the entries that belong to no student, such as a roster.
    pub set_aside: Vec<String>,
}

/// The possible meanings of a folder that is alone in a download.
pub(super) enum FolderRole {
    WholeClass,
    OneStudent,
    Unclear,
}

impl Roll {
    pub fn of(entries: Vec<FolderEntry>) -> Roll {
        let namings: Vec<&Naming> = NAMINGS.iter().filter(|it| (it.fits)(&entries)).collect();
        let mut roll = Roll {
            students: Vec::new(),
            set_aside: Vec::new(),
        };
        let mut named: BTreeMap<_, Vec<(FolderEntry, EntryLabel)>> = BTreeMap::new();
        let mut plain = Vec::new();
        for entry in entries {
            let read = |naming: &&Naming| Some((naming.system, (naming.read)(&entry)?));
            match namings.iter().find_map(read) {
                Some((system, label)) if entry.kind != EntryKind::Link => {
                    let student = (label.student.clone(), system);
                    named.entry(student).or_default().push((entry, label));
                }
                _ => plain.push(entry),
            }
        }
        for ((name, system), entries) in named {
            roll.students.push(Student {
                name,
                system: Some(system),
                entries,
            });
        }
        roll.add_plain(&plain);
        roll.students.sort_by(|a, b| a.name.cmp(&b.name));
        roll
    }

    /// Makes a student of each entry that no system named, unless the entry is a document.
    fn add_plain(&mut self, entries: &[FolderEntry]) {
        let has_system = !self.students.is_empty();
        let mut stems = HashMap::new();
        for entry in entries {
            *stems.entry(entry.path.file_stem()).or_insert(0) += 1;
        }
        for entry in entries {
            // `a.pdf` is a student who left out the program, unless `a.zip` is there too.
            let is_lone_report =
                !has_system && is_report(&entry.path) && stems[&entry.path.file_stem()] == 1;
            let content = match entry.kind {
                EntryKind::Folder => EntryContent::Everything,
                EntryKind::File if is_document(&entry.path) && !is_lone_report => {
                    self.set_aside.push(entry.name.clone());
                    continue;
                }
                _ => EntryContent::File(entry.name.clone()),
            };
            self.students.push(Student {
                name: entry.name.clone(),
                system: None,
                entries: vec![(entry.clone(), EntryLabel::new(&entry.name, content))],
            });
        }
    }

    fn plain_entries(&self) -> impl Iterator<Item = &FolderEntry> {
        let plain = self.students.iter().filter(|it| it.system.is_none());
        plain.flat_map(|student| student.entries.iter().map(|(entry, _)| entry))
    }

    /// Returns the only folder or zip, if nothing but documents lies beside it.
    pub fn wrapper(&self) -> Option<&FolderEntry> {
        let has_system = self.students.iter().any(|it| it.system.is_some());
        let mut others = self.plain_entries().filter(|it| !is_report(&it.path));
        match (others.next(), others.next()) {
            (Some(only), None) if is_student_folder(only) && !has_system => Some(only),
            _ => None,
        }
    }

    /// Returns the students that a system named, if they are so many that this is plainly a class's
    /// download. A single program can have a few files with such names, as in `grid_20_20_glider.dat`.
    pub fn named_by_system(&self) -> Vec<&Student> {
        let is_work = |entry: &FolderEntry| entry.is_folder_or_zip() || is_source(&entry.path);
        let is_evidence = |student: &&Student| {
            let has_work = student.uploads().any(|(entry, _)| is_work(entry));
            student.system.is_some() && (has_work || student.texts().next().is_some())
        };
        let named: Vec<&Student> = self.students.iter().filter(is_evidence).collect();
        match named.len() > 2 * self.pieces_of_program() {
            true => named,
            false => Vec::new(),
        }
    }

    /// Counts the loose source files, and the folders such as `src` that may hold source files.
    fn pieces_of_program(&self) -> usize {
        let is_piece = |entry: &&FolderEntry| match entry.kind {
            EntryKind::Folder => is_project_folder(&entry.name) && entry.may_hold_program(),
            _ => is_source(&entry.path),
        };
        self.plain_entries().filter(is_piece).count()
    }

    pub fn role(&self) -> FolderRole {
        if !self.named_by_system().is_empty() {
            return FolderRole::WholeClass;
        }
        let uploads = self.students.iter().flat_map(Student::uploads);
        let folders = uploads.filter(|(entry, _)| is_student_folder(entry));
        let (with_program, without): (Vec<_>, Vec<_>) =
            folders.partition(|(entry, _)| entry.may_hold_program());
        let has_own_program = self.pieces_of_program() > 0;
        match with_program.len() {
            0 => FolderRole::OneStudent,
            1 if has_own_program || without.is_empty() => FolderRole::OneStudent,
            2.. if !has_own_program => FolderRole::WholeClass,
            _ => FolderRole::Unclear,
        }
    }
}

/// Returns `true` for a folder or a zip that could be named after a student.
fn is_student_folder(entry: &FolderEntry) -> bool {
    entry.is_folder_or_zip() && !is_project_folder(&entry.name)
}
