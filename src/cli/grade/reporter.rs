//! Sending each grade to the screen, to the report, and to the folder of failing cases.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::class::GradingJob;
use super::{GradeOptions, choices};
use crate::cli::{Exit, Failure, console, saving};
use crate::host::{files, signals};
use crate::life::Named;
use crate::marking::NotGraded;
use crate::marking::grading::Grade;
use crate::marking::grading::reports::CsvReport;
use crate::marking::grading::reports::cases::save_failure;
use crate::marking::report::{self, GradeVerdict};
use crate::marking::submission::Submission;
use crate::words::{as_text, plural, wrap};

pub(super) struct Reporter<'a> {
    options: &'a GradeOptions,
    /// The options of the command line alone, for the commands that a page ends with.
    typed: &'a GradeOptions,
    seed: u64,
    submissions: usize,
    report: Option<(&'a Path, ReportFile)>,
    verdicts: Vec<GradeVerdict>,
    /// The number of submissions that have no verdict, because the grader failed.
    not_graded: u64,
    /// For each note on a test that was left out, the names of the submissions that have the note.
    left_out: BTreeMap<String, Vec<String>>,
    kept: BTreeSet<PathBuf>,
    /// The first error in writing an output. The other outputs are still written.
    failure: Option<Failure>,
}

enum ReportFile {
    /// The file is created with the first grade, so that a command that grades nothing changes no file.
    Csv(Option<CsvReport>),
    Gradescope,
}

impl<'a> Reporter<'a> {
    /// Checks, before any grading, that the outputs can be written.
    pub fn new(
        options: &'a GradeOptions,
        typed: &'a GradeOptions,
        seed: u64,
        entries: &[GradingJob],
    ) -> Result<Self, Failure> {
        let mut report = None;
        if let Some(folder) = &options.keep {
            fs::create_dir_all(folder).map_err(|cause| Failure::cannot_write(folder, cause))?;
        }
        if let Some(path) = options.output.as_deref() {
            let in_use = options.like.as_deref();
            report = Some((path, ReportFile::begin(path, in_use.as_slice(), entries)?));
        }
        Ok(Reporter {
            options,
            typed,
            seed,
            submissions: entries.len(),
            report,
            verdicts: Vec::new(),
            not_graded: 0,
            left_out: BTreeMap::new(),
            kept: BTreeSet::new(),
            failure: None,
        })
    }

    /// Returns Gradescope's file, for saving results during the grading. Returns `None` for a pipe,
    /// which can be written only once.
    pub fn results_file(&self) -> Option<&'a Path> {
        match self.report {
            Some((path, ReportFile::Gradescope)) if !files::is_stream(path) => Some(path),
            _ => None,
        }
    }

    pub fn add(&mut self, entry: &GradingJob, grade: Result<Grade, NotGraded>) {
        let outcome = match grade {
            Ok(grade) => self.add_grade(entry, &grade),
            Err(NotGraded::Interrupted) => Ok(()),
            Err(NotGraded::OurFailure(problem)) => self.add_our_failure(entry, &problem),
        };
        self.failure = self.failure.take().or(outcome.err());
    }

    fn add_grade(&mut self, entry: &GradingJob, grade: &Grade) -> Result<(), Failure> {
        let kept = self.keep(entry, grade);
        let page = (self.submissions == 1).then(|| self.page(entry, grade));
        let saved = self.save(entry, grade, page.as_deref().unwrap_or_default());
        let name = as_text(&entry.submission.name);
        let line = || format!("{name}: {}: {}", grade.verdict().name(), grade.detail());
        let printed = console::print(page.unwrap_or_else(line));
        if self.submissions > 1 && !grade.choices().is_empty() {
            let name = own_name(entry.submission);
            console::note(choices::as_tables(
                &name,
                grade.choices(),
                &entry.grader.course,
            ));
        }
        self.verdicts.push(grade.verdict());
        for what in grade.left_out() {
            let names = self.left_out.entry(what.clone()).or_default();
            names.push(name.clone());
        }
        kept.and(saved).and(printed)
    }

    fn add_our_failure(&mut self, entry: &GradingJob, problem: &str) -> Result<(), Failure> {
        let name = as_text(&entry.submission.name);
        console::error(format!("{name} was not graded: {problem}"));
        self.not_graded += 1;
        let Some((path, ReportFile::Gradescope)) = self.report else {
            return Ok(());
        };
        let output = format!("The grader failed, so this is no verdict on the program: {problem}.");
        let results = entry.grader.gradescope().no_results(Some(&output));
        saving::save_report(path, |out| out.write_all(results.as_bytes()))
    }

    fn page(&self, entry: &GradingJob, grade: &Grade) -> String {
        let mut page = grade.page(&entry.grader.course.world);
        if let Some(case) = grade.failing_case() {
            page += &format!(
                "\n\nTo run that case again:\n  {}",
                self.typed.command_for(case, self.seed)
            );
        }
        if !grade.choices().is_empty() {
            page += "\n\nTo choose one:";
        }
        for choice in grade.choices() {
            let arguments = &entry.grader.course.commands.arguments;
            page += &format!("\n  {}", self.typed.command_to_choose(choice, arguments));
        }
        if let Some(kept) = self.kept.first() {
            page += &format!("\nIt is saved in {}", files::shown(kept));
        }
        page
    }

    fn save(&mut self, entry: &GradingJob, grade: &Grade, page: &str) -> Result<(), Failure> {
        match &mut self.report {
            Some((path, ReportFile::Csv(csv))) => {
                let unsaved = |cause| saving::unsaved(path, cause);
                if csv.is_none() {
                    saving::keep(path, "earlier marks")?;
                }
                let csv = match csv {
                    Some(csv) => csv,
                    None => csv.insert(CsvReport::create(path).map_err(unsaved)?),
                };
                csv.add(&entry.submission.name, grade).map_err(unsaved)
            }
            Some((path, ReportFile::Gradescope)) => {
                let results = entry.grader.gradescope().results(grade, page);
                saving::save_report(path, |out| out.write_all(results.as_bytes()))
            }
            None => Ok(()),
        }
    }

    fn keep(&mut self, entry: &GradingJob, grade: &Grade) -> Result<(), Failure> {
        let (Some(parent), Some(_)) = (&self.options.keep, grade.failing_case()) else {
            return Ok(());
        };
        // The folder's name includes the verdict, so that we never write into the submission's own
        // folder.
        let verdict = grade.verdict().name();
        let name = format!("{}-{verdict}", plain_name(entry.submission));
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        let mut places = [name.clone()]
            .into_iter()
            .chain(numbered)
            .map(|it| parent.join(it));
        let place = places
            .find(|place| !self.kept.contains(place))
            .expect("numbers do not end");
        save_failure(&place, grade, &entry.grader.course)
            .map_err(|cause| saving::unsaved(&place, cause))?;
        self.kept.insert(place);
        Ok(())
    }

    pub fn finish(self) -> Result<Exit, Failure> {
        if self.submissions > 1 {
            console::print(self.totals())?;
        }
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        if signals::stop_is_requested() {
            let ungraded = plural(
                (self.submissions - self.verdicts.len()) as u64,
                "submission",
            );
            console::note(format!("interrupted, with {ungraded} not graded"));
            return Ok(Exit::Interrupted);
        }
        if self.not_graded > 0 {
            let ungraded = plural(self.not_graded, "submission");
            return Err(Failure::Usage(format!(
                "the grader failed on {ungraded}, which got no verdict; fix the cause above, and \
                 grade again"
            )));
        }
        let all_are_right = self.verdicts.iter().all(|&it| it == GradeVerdict::Right);
        Ok(Exit::from_success(all_are_right))
    }

    fn left_out_for(&self, what: &str, names: &[String]) -> String {
        let whose = match names {
            _ if names.len() == self.verdicts.len() => String::new(),
            [_] | [_, _] => format!(" for {}", names.join(" and ")),
            _ => format!(" for {} and {} others", names[0], names.len() - 1),
        };
        wrap(&format!("Left out{whose}: {what}."))
    }

    fn totals(&self) -> String {
        const MOST_REASONS: usize = 10;
        let reasons = self.left_out.iter().take(MOST_REASONS);
        let mut lines = Vec::from_iter(reasons.map(|(what, names)| self.left_out_for(what, names)));
        if self.verdicts.contains(&GradeVerdict::Right) && self.options.require.is_empty() {
            lines.push(
                "`right` is about the boards. To fail a racy or a serial program, give --require."
                    .to_owned(),
            );
        }
        let graded = plural(self.verdicts.len() as u64, "submission");
        lines.push(format!("{graded}: {}", report::totals(&self.verdicts)));
        lines.join("\n")
    }
}

impl ReportFile {
    fn begin(path: &Path, in_use: &[&Path], entries: &[GradingJob]) -> Result<ReportFile, Failure> {
        let is_csv = saving::check_output(path, &[("csv", true), ("json", false)], in_use)?;
        if is_csv {
            return Ok(ReportFile::Csv(None));
        }
        let [only] = entries else {
            let problem = "Gradescope's .json holds one submission; for several, use .csv";
            return Err(Failure::refused(path, problem));
        };
        if !files::is_stream(path) {
            // Results are saved now, since a grader that is cut short with no file gives the student no
            // result at all.
            saving::keep(path, "earlier marks")?;
            let results = only.grader.gradescope().no_results(None);
            saving::save_report(path, |out| out.write_all(results.as_bytes()))?;
        }
        Ok(ReportFile::Gradescope)
    }
}

/// Returns the submission's name, without the folders above it.
pub(super) fn own_name(submission: &Submission) -> String {
    let path = Path::new(&submission.name);
    let whole = path.file_name().is_none().then(|| path.canonicalize().ok());
    let whole = whole.flatten().unwrap_or(path.to_owned());
    let name = whole.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// Returns the submission's name, with only characters that any file system accepts.
fn plain_name(submission: &Submission) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || letter == '-';
    let plain = |letter| if is_plain(letter) { letter } else { '_' };
    own_name(submission).chars().take(50).map(plain).collect()
}
