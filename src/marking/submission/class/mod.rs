//! A class's download: a folder or a zip in which each student has one entry, or several.
//!
//! `naming` reads one entry's name, `roll` sorts a folder's entries into students, and `student`
//! makes a submission of one student's entries. This file finds the folder that holds the class.

mod naming;
mod roll;
mod student;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use self::roll::{FolderRole, Roll};
use self::student::Student;
use super::entry::FolderEntry;
use super::{MOST_WRAPPERS, Submission};
use crate::words::{as_text, plural};

pub(crate) struct Download {
    /// A submission for each student, sorted by name.
    pub submissions: Vec<Submission>,
    /// The number of students that each system's naming found. The key `None` counts the plain entries.
    pub students_by_system: BTreeMap<Option<&'static str>, usize>,
    /// The names of the entries that are not graded, such as a roster or a receipt.
    pub set_aside: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum DownloadError {
    #[error("cannot read it ({0}); give a folder or a .zip of submissions")]
    Unreadable(#[from] io::Error),
    #[error("no student's work is in it; give a folder or a .zip of submissions")]
    Empty,
    #[error(
        "{0} could be one student's work, or hold the whole class; for a class, give that folder \
         itself to --class, unpacked, and for one student, leave out --class"
    )]
    Unclear(String),
}

impl Download {
    pub fn read(path: &Path) -> Result<Download, DownloadError> {
        let (mut outer, innermost) = rolls_through_wrappers(&FolderEntry::at(path))?;
        let Some(wrapper) = outer.last().and_then(Roll::wrapper) else {
            return Download::of(innermost, Vec::new());
        };
        match innermost.role() {
            FolderRole::WholeClass => {
                let beside_wrappers = outer.iter().flat_map(beside_wrapper).collect();
                Download::of(innermost, beside_wrappers)
            }
            FolderRole::OneStudent => Download::of(outer.remove(0), Vec::new()),
            FolderRole::Unclear => Err(DownloadError::Unclear(as_text(&wrapper.name))),
        }
    }

    fn of(roll: Roll, mut set_aside: Vec<String>) -> Result<Download, DownloadError> {
        if roll.students.is_empty() {
            return Err(DownloadError::Empty);
        }
        set_aside.extend(roll.set_aside);
        let mut students_by_system = BTreeMap::new();
        for student in &roll.students {
            *students_by_system.entry(student.system).or_default() += 1;
            set_aside.extend(student.texts());
        }
        Ok(Download {
            submissions: roll.students.iter().map(Student::submission).collect(),
            students_by_system,
            set_aside,
        })
    }
}

/// Checks a folder or a zip that is to be graded as one submission. Returns an error, which says what to
/// do, if the names inside plainly show several students.
pub(crate) fn check_is_one_submission(path: &Path) -> Result<(), String> {
    let Ok((_, roll)) = rolls_through_wrappers(&FolderEntry::at(path)) else {
        // The error is reported later, when the submission is copied.
        return Ok(());
    };
    let students = roll.named_by_system();
    match students.get(1).and_then(|second| second.system) {
        Some(system) => Err(format!(
            "this is a download of {}, by {system}'s naming; give it to --class",
            plural(students.len() as u64, "student")
        )),
        None => Ok(()),
    }
}

/// Goes down through each wrapper, which is a folder or zip with nothing but documents beside it.
/// Returns the rolls that were passed, the outermost first, and the roll that was reached.
fn rolls_through_wrappers(top: &FolderEntry) -> io::Result<(Vec<Roll>, Roll)> {
    let mut outer = Vec::new();
    let mut roll = Roll::of(top.entries()?);
    // A wrapper that cannot be read counts as a submission. Its row in the report will name the error.
    while outer.len() < MOST_WRAPPERS
        && let Some(Ok(inside)) = roll.wrapper().map(FolderEntry::entries)
    {
        outer.push(roll);
        roll = Roll::of(inside);
    }
    Ok((outer, roll))
}

/// Returns the names of the documents that lie beside the wrapper of `roll`.
fn beside_wrapper(roll: &Roll) -> Vec<String> {
    let wrapper = roll.wrapper().map(|wrapper| &wrapper.name);
    let names = roll.students.iter().map(|student| &student.name);
    let reports = names.filter(|name| Some(*name) != wrapper);
    roll.set_aside.iter().chain(reports).cloned().collect()
}
