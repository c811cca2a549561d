//! `threadlife grade`: run someone's own Life program, and catch its races and deadlocks.

mod choices;
mod class;
mod course;
mod course_file;
mod options;
mod reporter;
mod submissions;

use std::path::Path;

use self::class::GradingJob;
use self::course_file::CourseFile;
pub(super) use self::options::GradeOptions;
use self::reporter::Reporter;
use super::options::choose_seed;
use super::{Exit, Failure, console};
use crate::host::{files, signals};
use crate::marking::Machine;
use crate::marking::grading::Grader;
use crate::marking::grading::reports::cases;
use crate::marking::submission::Submission;

pub(super) fn run(typed: &GradeOptions) -> Result<Exit, Failure> {
    let course_file = CourseFile::read(typed.course.as_deref())?;
    let options = course_file.options_for_all(typed)?;
    // The seed is random by default. If the seed were known beforehand, a table of answers would pass.
    let seed = options.seed.unwrap_or_else(choose_seed);
    let report_seed = || {
        if options.seed.is_none() {
            console::note(format!(
                "the seed is {seed}; --seed {seed} repeats these boards"
            ));
        }
    };
    if let Some(folder) = &options.cases {
        let grader = options.grader(seed)?;
        report_seed();
        return write_cases(folder, &grader);
    }
    let submissions = submissions::find(&options)?;
    let grader = options.grader(seed)?;
    let mut exceptions = Vec::new();
    for (name, own) in course_file.exceptions(typed)? {
        let in_table = |it: Failure| Failure::Usage(format!("[submission.{name}]: {}", it.text()));
        exceptions.push((name, own.grader(seed).map_err(in_table)?));
    }
    let entries = pair_up(&submissions, &grader, &exceptions);
    let jobs = options.jobs.unwrap_or(1);
    let machine = machine(&options, jobs)?;
    let mut reporter = Reporter::new(&options, typed, seed, &entries)?;

    signals::catch_with_quit().map_err(Failure::Run)?;
    report_seed();
    let results = reporter.results_file();
    class::grade_all(&entries, &machine, jobs, results, |entry, grade| {
        reporter.add(entry, grade)
    })?;
    reporter.finish()
}

fn write_cases(folder: &Path, grader: &Grader) -> Result<Exit, Failure> {
    cases::save_suite(folder, &grader.suite, &grader.course)
        .map_err(|cause| Failure::cannot_write(folder, cause))?;
    let index = files::shown(&folder.join("cases.csv"));
    console::print(format!("{} cases, listed in {index}", grader.suite.len()))?;
    Ok(Exit::Done)
}

/// Pairs each submission with its grader. A submission that has a table in the course file has its own
/// grader, and the others share `usual`.
fn pair_up<'a>(
    submissions: &'a [Submission],
    usual: &'a Grader,
    exceptions: &'a [(&str, Grader)],
) -> Vec<GradingJob<'a>> {
    let is_for = |name: &str, submission: &Submission| {
        let short = reporter::own_name(submission);
        short == name || short.strip_suffix(".zip") == Some(name)
    };
    for (name, _) in exceptions {
        if submissions.len() > 1 && !submissions.iter().any(|it| is_for(name, it)) {
            console::note(format!(
                "[submission.{name}] names none of these submissions"
            ));
        }
    }
    let entry = |submission| {
        let own = exceptions.iter().find(|(name, _)| is_for(name, submission));
        let grader = own.map_or(usual, |(_, grader)| grader);
        GradingJob { submission, grader }
    };
    submissions.iter().map(entry).collect()
}

fn machine(options: &GradeOptions, jobs: usize) -> Result<Machine, Failure> {
    let is_named = !options.submissions.is_empty() || options.class.is_some();
    let mut private = options.submissions.clone();
    let files = [
        &options.class,
        &options.course,
        &options.output,
        &options.keep,
    ];
    private.extend(files.into_iter().flatten().cloned());
    options.sandbox.machine(private, is_named, jobs)
}
