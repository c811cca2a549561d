//! One student's entries in a download, and the submission that they make.

use std::collections::BTreeSet;
use std::path::Path;

use super::naming::{EntryContent, EntryLabel};
use crate::marking::sandbox::copying::stays_inside;
use crate::marking::submission::entry::{EntryKind, FolderEntry};
use crate::marking::submission::{Part, Submission};
use crate::words::as_text;

pub(super) struct Student {
    pub name: String,
    /// The system whose naming found the student. `None` for a plain folder, zip or file.
    pub system: Option<&'static str>,
    pub entries: Vec<(FolderEntry, EntryLabel)>,
}

impl Student {
    /// Returns the entries that the student uploaded, in every attempt.
    pub fn uploads(&self) -> impl Iterator<Item = &(FolderEntry, EntryLabel)> {
        let entries = self.entries.iter();
        entries.filter(|(_, label)| !matches!(label.content, EntryContent::Text))
    }

    /// Returns the names of the student's receipts and online text.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        let entries = self.entries.iter();
        let texts = entries.filter(|(_, label)| matches!(label.content, EntryContent::Text));
        texts.map(|(entry, _)| entry.name.clone())
    }

    pub fn submission(&self) -> Submission {
        // We grade the last attempt that has a program. A later attempt may hold only a comment or a
        // report.
        let with_program = self.uploads().filter(|(entry, _)| entry.may_hold_program());
        // An attempt with only a makefile cannot be built, so it ranks below all the others.
        let ranked = with_program.map(|(_, label)| (!label.is_a_makefile(), &label.attempt));
        let attempt = ranked.max().map(|(_, attempt)| attempt);
        let parts: Vec<Part> = self
            .uploads()
            .filter(|(_, label)| Some(&label.attempt) == attempt)
            .map(|(entry, label)| part(entry, &label.content))
            .collect();
        let name = match (&parts[..], &self.entries[..]) {
            ([Part { entry, .. }], _) | (_, [(entry, _)]) => &entry.name,
            _ => &self.name,
        };
        let refusal = match &parts[..] {
            [] => Some("no program was handed in; ask the student for one"),
            [only] if only.entry.kind == EntryKind::Link => {
                Some("it is a link, which is not followed")
            }
            _ => None,
        };
        Submission {
            name: name.clone(),
            refusal,
            left_out: Vec::from_iter(attempt.and_then(|used| self.other_attempts(used))),
            parts,
            main_file: None,
        }
    }

    /// Returns a note on which attempt was graded, if files were uploaded in several attempts.
    fn other_attempts(&self, used: &str) -> Option<String> {
        let all: BTreeSet<&String> = self.uploads().map(|(_, it)| &it.attempt).collect();
        let student = as_text(&self.name);
        (all.len() > 1).then(|| {
            format!("the other attempts of {student}, since the one at {used} is the last with a program")
        })
    }
}

fn part(entry: &FolderEntry, content: &EntryContent) -> Part {
    // A student chose the name, which could be `..`.
    let is_safe = |name: &Path| stays_inside(name) && name.file_name().is_some();
    let name = match content {
        EntryContent::Everything => "",
        EntryContent::File(name) | EntryContent::NumberedFile(name) if is_safe(name.as_ref()) => {
            name
        }
        _ => &entry.name,
    };
    Part {
        entry: entry.clone(),
        name: name.to_owned(),
        may_be_numbered: matches!(content, EntryContent::NumberedFile(_)),
    }
}
