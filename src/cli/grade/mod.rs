//! `threadlife grade`: run someone's own Life program, and catch its races and deadlocks.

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
use crate::marking::sandbox::copying::PrivateFolder;
use crate::marking::sandbox::run_limits::Crowding;
use crate::marking::sandbox::{self, Policy, Wishes};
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
    let again = |case: &str| typed.command_for(case, seed);
    let mut reporter = Reporter::new(&options, &entries, &again)?;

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

/// Sets up the sandbox. A problem that would fail every submission is reported here, before any grading.
fn machine(options: &GradeOptions, jobs: usize) -> Result<Machine, Failure> {
    if let Err(cause) = PrivateFolder::new() {
        let problem =
            format!("cannot make a temporary folder here ({cause}); set TMPDIR to another");
        return Err(Failure::refused(&std::env::temp_dir(), problem));
    }
    if let Some(missing) = options.allow.iter().find(|path| !path.exists()) {
        return Err(Failure::refused(
            missing,
            "--allow names no file or folder; check the name",
        ));
    }
    let is_named = !options.submissions.is_empty() || options.class.is_some();
    check_confinement(options.no_sandbox, sandbox::can_confine_files(), is_named)?;
    let mut private = options.submissions.clone();
    let files = [
        &options.class,
        &options.course,
        &options.output,
        &options.keep,
    ];
    private.extend(files.into_iter().flatten().cloned());
    private.extend(std::env::current_dir());
    let policy = Policy::new(Wishes {
        variables: &options.env,
        allowed: &options.allow,
        private,
        is_confined: !options.no_sandbox,
    });
    let policy = policy.map_err(|cause| {
        Failure::Usage(format!(
            "{cause}; check that the temporary folder has room, and the limits on processes"
        ))
    })?;
    Ok(Machine {
        policy,
        crowding: Crowding::new(jobs),
    })
}

/// Refuses to run named submissions on a system that cannot confine them, unless `--no-sandbox` was
/// given. If no submission is named, a note is enough, since this is a student's own work or a grader's
/// container.
fn check_confinement(is_waived: bool, is_possible: bool, is_named: bool) -> Result<(), Failure> {
    const LACK: &str = "this system cannot confine a program's files (that needs Linux's Landlock)";
    match (is_waived || is_possible, is_named) {
        (true, _) => {}
        (false, false) => console::note(format!("{LACK}, so this one can do whatever you can")),
        (false, true) => {
            let advice = "grade in a container or a spare account, and give --no-sandbox";
            return Err(Failure::Usage(format!("{LACK}; {advice}")));
        }
    }
    Ok(())
}

#[test]
fn without_landlock_only_the_current_folder_is_run_unasked() {
    assert!(check_confinement(false, true, true).is_ok());
    assert!(check_confinement(true, false, true).is_ok());
    assert!(check_confinement(false, false, false).is_ok());
    let refusal = check_confinement(false, false, true).unwrap_err();
    assert!(refusal.text().contains("--no-sandbox"));
}
