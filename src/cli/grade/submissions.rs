//! Finding the submissions that the command line names.

use std::path::Path;

use super::GradeOptions;
use crate::cli::Failure;
use crate::marking::grading::Submission;
use crate::marking::grading::submission::{is_zip, submissions_in};

/// A stray file among folders and zips is no error. It is a submission that cannot be built.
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
    let mut all: Vec<Submission> = named.iter().map(|path| Submission::named(path)).collect();
    match &options.class {
        Some(class) => {
            let refuse = |problem| {
                Failure::refused(
                    class,
                    format!("{problem}; give a folder or a .zip of submissions"),
                )
            };
            all.extend(
                submissions_in(class)
                    .map_err(|cause| refuse(format!("cannot read it ({cause})")))?,
            );
            if all.is_empty() {
                return Err(refuse("it is empty".to_owned()));
            }
        }
        None if all.is_empty() => all.push(Submission::named(Path::new("."))),
        None => {}
    }
    Ok(all)
}
