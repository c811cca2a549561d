//! How each course system, such as Moodle, names the entries of a class's download. To add a system, add
//! an entry to `NAMINGS`, and a function that reads its names.

use std::collections::HashSet;
use std::path::Path;

use crate::marking::submission::entry::{EntryKind, FolderEntry};
use crate::marking::submission::kinds::{is_makefile, is_project_folder};
use crate::marking::submission::uploads::without_number;

pub(super) struct Naming {
    pub system: &'static str,
    /// Reads one entry's name. Returns `None` if this system does not write such names.
    pub read: fn(&FolderEntry) -> Option<EntryLabel>,
    /// Returns `true` if all the entries together look like this system's. A single name could fit by
    /// chance.
    pub fits: fn(&[FolderEntry]) -> bool,
}

/// An entry belongs to the first naming that can read it, so the strictest come first.
pub(super) static NAMINGS: [Naming; 5] = [
    Naming {
        system: "Blackboard",
        read: blackboard,
        fits: |_| true,
    },
    Naming {
        system: "Moodle",
        read: moodle,
        fits: |_| true,
    },
    Naming {
        system: "Gradescope",
        read: gradescope,
        fits: |_| true,
    },
    Naming {
        system: "Canvas",
        read: canvas,
        fits: is_from_canvas,
    },
    Naming {
        system: "GitHub Classroom",
        read: github_classroom,
        fits: is_from_github_classroom,
    },
];

/// The facts that an entry's name gives: who handed it in, when, and as what.
pub(super) struct EntryLabel {
    pub student: String,
    /// The time of the attempt, in a form that sorts. Empty if the system keeps only one attempt.
    pub attempt: String,
    pub content: EntryContent,
}

pub(super) enum EntryContent {
    /// A folder with all the student's files.
    Everything,
    /// A file, with the name that the student gave it.
    File(String),
    /// Like `File`, but the system may have added a number to the name, as in `life-1.c`.
    NumberedFile(String),
    /// A receipt, or text that was typed into a web page.
    Text,
}

impl EntryLabel {
    pub fn is_a_makefile(&self) -> bool {
        matches!(&self.content, EntryContent::File(name) if is_makefile(Path::new(name)))
    }

    pub fn new(student: &str, content: EntryContent) -> EntryLabel {
        EntryLabel {
            student: student.to_owned(),
            attempt: String::new(),
            content,
        }
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads `TASK_USER_attempt_2026-11-02-10-15-01_life.c`, or a receipt, which has `.txt` after the time.
/// Both the task and the user can hold underscores, so together they name the student.
fn blackboard(entry: &FolderEntry) -> Option<EntryLabel> {
    const MARK: &str = "_attempt_";
    const TIME_LENGTH: usize = "2026-11-02-10-15-01".len();
    entry.name.match_indices(MARK).find_map(|(at, _)| {
        let (time, rest) = entry.name[at + MARK.len()..].split_at_checked(TIME_LENGTH)?;
        let is_time = time.split('-').filter(|part| is_number(part)).count() == 6;
        let content = match rest {
            ".txt" => EntryContent::Text,
            _ => EntryContent::File(rest.strip_prefix('_')?.to_owned()),
        };
        is_time.then(|| EntryLabel {
            attempt: time.to_owned(),
            ..EntryLabel::new(&entry.name[..at], content)
        })
    })
}

/// Reads the folder `NAME_21_assignsubmission_file`, or `..._file_life.c` in a download with no folders.
/// Online text and comments have another word in place of `file`.
fn moodle(entry: &FolderEntry) -> Option<EntryLabel> {
    let (student, rest) = entry.name.split_once("_assignsubmission_")?;
    let content = match rest.strip_prefix("file") {
        Some("" | "_") if entry.kind == EntryKind::Folder => EntryContent::Everything,
        Some(name) => EntryContent::File(name.strip_prefix('_').unwrap_or(rest).to_owned()),
        None => EntryContent::Text,
    };
    Some(EntryLabel::new(student, content))
}

/// Reads a folder's name such as `submission_11`.
fn gradescope(entry: &FolderEntry) -> Option<EntryLabel> {
    let number = entry.name.strip_prefix("submission_")?;
    let is_submission = is_number(number) && entry.kind == EntryKind::Folder;
    is_submission.then(|| EntryLabel::new(&entry.name, EntryContent::Everything))
}

/// Reads `NAME_USER_FILE_life.c`, where `USER` and `FILE` are numbers, or `NAME_USER_text.html`.
/// Anonymous marking writes `anon_CODE` for `NAME_USER`. Late work has the word `LATE` as well.
fn canvas(entry: &FolderEntry) -> Option<EntryLabel> {
    if entry.kind == EntryKind::Folder {
        return None;
    }
    let words: Vec<&str> = entry.name.split('_').collect();
    (1..words.len()).find_map(|user| {
        let is_anonymous = matches!(
            words[..user],
            ["anon"] | ["LATE", "anon"] | ["anon", "LATE"]
        );
        if words[user] == "LATE" || !(is_anonymous || is_number(words[user])) {
            return None;
        }
        let content = match &words[user + 1..] {
            ["text.html" | "link.html"] => EntryContent::Text,
            [file, name @ ..] if is_number(file) && !name.is_empty() => {
                EntryContent::NumberedFile(name.join("_"))
            }
            _ => return None,
        };
        let mut student = words[..=user].to_vec();
        student.retain(|word| *word != "LATE");
        Some(EntryLabel::new(&student.join("_"), content))
    })
}

/// Returns `false` for a teacher's own names, such as `hw_5_1001_life.zip` and `hw_5_1002_life.zip`,
/// which also read as Canvas's. The sign of such names is that the whole class becomes one student, with
/// several zips or several files of the same name.
fn is_from_canvas(entries: &[FolderEntry]) -> bool {
    let mut students = HashSet::new();
    let mut names = Vec::new();
    for label in entries.iter().filter_map(canvas) {
        students.insert(label.student);
        if let EntryContent::NumberedFile(name) = label.content
            && without_number(&name).is_none()
        {
            names.push(name.to_lowercase());
        }
    }
    let zips = names.iter().filter(|name| name.ends_with(".zip")).count();
    let has_twins = names.iter().collect::<HashSet<_>>().len() < names.len();
    students.len() > 1 || (zips < 2 && !has_twins)
}

/// Takes a folder for one student's repository.
fn github_classroom(entry: &FolderEntry) -> Option<EntryLabel> {
    let is_repository = entry.kind == EntryKind::Folder && !is_project_folder(&entry.name);
    is_repository.then(|| EntryLabel::new(&entry.name, EntryContent::Everything))
}

/// Returns `true` if the repositories lie beside a roster, or were cloned as
/// `TASK-submissions/TASK-USER`.
fn is_from_github_classroom(entries: &[FolderEntry]) -> bool {
    let is_roster = |entry: &FolderEntry| entry.name.ends_with("roster.csv");
    let is_clone = |entry: &FolderEntry| {
        let parent = entry.path.parent().and_then(Path::file_name);
        let parent = parent.unwrap_or_default().to_string_lossy();
        let task = parent.strip_suffix("-submissions");
        task.is_some_and(|task| entry.name.starts_with(&format!("{task}-")))
    };
    // A lone folder beside a roster may only wrap the repositories.
    let has_several = entries.iter().filter_map(github_classroom).count() > 1;
    entries.iter().any(is_clone) || (has_several && entries.iter().any(is_roster))
}
