//! Finding the submissions that the command line names.

use std::path::PathBuf;

use super::GradeOptions;
use crate::cli::{Failure, console};
use crate::marking::submission::{Download, Submission, check_is_one_submission, is_zip};
use crate::words::{as_text, plural};

/// Returns the submissions to grade. A stray file among folders and zips is no error: the file becomes a
/// submission that cannot be built.
pub(super) fn find(options: &GradeOptions) -> Result<Vec<Submission>, Failure> {
    let named = &options.submissions;
    if let Some(missing) = named.iter().chain(&options.class).find(|it| !it.exists()) {
        return Err(Failure::refused(
            missing,
            "no such folder or file; check the name",
        ));
    }
    if let Some(first) = named
        .first()
        .filter(|_| !named.iter().any(|it| it.is_dir() || is_zip(it)))
    {
        let problem = "a submission is a folder or a .zip; give the folder that holds this";
        return Err(Failure::refused(first, problem));
    }
    let here = [PathBuf::from(".")];
    let is_unnamed = named.is_empty() && options.class.is_none();
    let paths = if is_unnamed { &here[..] } else { named };
    // A class's download that is given as the only submission is refused here. Among several
    // submissions, the download gets a row that says so, and the others are still graded.
    if let ([only], None) = (paths, &options.class) {
        check_is_one_submission(only).map_err(|problem| Failure::refused(only, problem))?;
    }
    let mut all: Vec<Submission> = paths.iter().map(|path| Submission::named(path)).collect();
    if let Some(class) = &options.class {
        let download = Download::read(class).map_err(|error| Failure::refused(class, error))?;
        describe(&download);
        all.extend(download.submissions);
    }
    Ok(all)
}

/// Says how the download was read, so that the marker can compare the count with the class list.
fn describe(download: &Download) {
    const MOST_NAMES: usize = 5;
    let mut ways = Vec::new();
    for (system, count) in download.students_by_system.iter().rev() {
        let way = match system {
            Some(system) => format!("by {system}'s naming"),
            None => "by plain naming (a folder, a zip or a file each)".to_owned(),
        };
        ways.push(match download.students_by_system.len() {
            1 => way,
            _ => format!("{count} {way}"),
        });
    }
    let students = plural(download.submissions.len() as u64, "student");
    console::note(format!("found {students}, {}", ways.join(", and ")));

    let shown = download.set_aside.iter().take(MOST_NAMES);
    let mut names = Vec::from_iter(shown.map(|name| as_text(name))).join(", ");
    if let Some(more @ 1..) = download.set_aside.len().checked_sub(MOST_NAMES) {
        names += &format!(" and {more} more");
    }
    if !names.is_empty() {
        console::note(format!("set aside, since these are not programs: {names}"));
    }
}
