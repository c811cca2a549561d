//! `threadlife grade`: run someone's own Life program, and catch its races and deadlocks.

mod class;
mod options;
mod reporter;

use std::path::{Path, PathBuf};

pub(super) use self::options::Options;
use self::reporter::Reporter;
use super::{Exit, Failure, console, progress};
use crate::host::{files, signals};
use crate::marking::grading::{Assignment, Grader, Suite, saving};

pub(super) fn run(options: &Options) -> Result<Exit, Failure> {
    let assignment = options.assignment()?;
    let suite = progress::while_doing("computing the right boards", || options.suite(&assignment))?;
    if let Some(folder) = &options.cases {
        return write_cases(folder, &suite, &assignment);
    }
    let folders = submissions(options)?;
    let grader = Grader::new(assignment, suite, options.repeat);
    let mut reporter = Reporter::new(options, &grader, folders.len())?;

    signals::catch(|| {}).map_err(Failure::Run)?;
    class::grade_all(&grader, &folders, options.jobs, |folder, grade| {
        reporter.add(folder, &grade)
    })?;
    reporter.finish()
}

fn write_cases(folder: &Path, suite: &Suite, assignment: &Assignment) -> Result<Exit, Failure> {
    saving::save_suite(folder, suite, assignment)
        .map_err(|cause| Failure::cannot_write(folder, cause))?;
    let index = folder.join("cases.csv");
    console::print(format!(
        "{} cases, listed in {}",
        suite.len(),
        files::shown(&index)
    ))?;
    Ok(Exit::Done)
}

/// Among folders, a stray file is only one more submission that cannot be built.
fn submissions(options: &Options) -> Result<Vec<PathBuf>, Failure> {
    match &options.submissions[..] {
        [] => Ok(vec![PathBuf::from(".")]),
        given if given.iter().any(|path| path.is_dir()) => Ok(given.to_vec()),
        [first, ..] if first.exists() => Err(Failure::refused(
            first,
            "a submission is a folder; give the one that holds this, and name the file in --run",
        )),
        [first, ..] => Err(Failure::refused(first, "no such folder; check the name")),
    }
}
