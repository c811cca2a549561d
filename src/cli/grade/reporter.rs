//! Where each grade goes: the screen, the report, and the folder of failing cases.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::Options;
use crate::cli::{Exit, Failure, console, input, saving};
use crate::host::{files, replacement, signals};
use crate::life::Named;
use crate::marking::grading::saving::save_failure;
use crate::marking::grading::{CsvReport, Grade, Grader};
use crate::marking::report::{self, Verdict};
use crate::words::{as_text, plural, wrap};

pub(super) struct Reporter<'a> {
    options: &'a Options,
    grader: &'a Grader,
    submissions: usize,
    report: Option<(&'a Path, Report)>,
    verdicts: Vec<Verdict>,
    left_out: BTreeSet<String>,
    kept: BTreeSet<PathBuf>,
    /// The first output that failed. The others go on without it.
    failure: Option<Failure>,
}

enum Report {
    /// It is begun with the first grade, so that a command that gives none changes nothing.
    Csv(Option<Box<CsvReport>>),
    Gradescope,
}

impl<'a> Reporter<'a> {
    /// Refuses now what could not be written later.
    pub fn new(
        options: &'a Options,
        grader: &'a Grader,
        submissions: usize,
    ) -> Result<Self, Failure> {
        let mut report = None;
        if let Some(folder) = &options.keep {
            fs::create_dir_all(folder).map_err(|cause| Failure::cannot_write(folder, cause))?;
        }
        if let Some(path) = options.output.as_deref() {
            input::check_is_unused(path, options.like.as_deref().as_slice())?;
            report = Some((path, Report::begin(path, submissions)?));
        }
        Ok(Reporter {
            options,
            grader,
            submissions,
            report,
            verdicts: Vec::new(),
            left_out: BTreeSet::new(),
            kept: BTreeSet::new(),
            failure: None,
        })
    }

    pub fn add(&mut self, folder: &Path, grade: &Grade) {
        let kept = self.keep(folder, grade);
        let saved = self.save(folder, grade);
        let printed = console::print(match self.submissions {
            1 => self.page(folder, grade),
            _ => line(folder, grade),
        });
        self.verdicts.push(grade.verdict());
        self.left_out.extend(grade.left_out().iter().cloned());
        let failure = kept.and(saved).and(printed).err();
        self.failure = self.failure.take().or(failure);
    }

    fn page(&self, folder: &Path, grade: &Grade) -> String {
        let mut page = grade.page(&self.grader.assignment.world);
        if let Some(case) = grade.failing_case() {
            let command = as_text(&self.options.command_for(folder, case));
            page += &format!("\n\nTo run that case again:\n  {command}");
        }
        if let Some(kept) = self.kept.first() {
            page += &format!("\nIt is saved in {}", as_text(&kept.to_string_lossy()));
        }
        page
    }

    fn save(&mut self, folder: &Path, grade: &Grade) -> Result<(), Failure> {
        if let Some(&(path, _)) = self.report.as_ref().filter(|_| self.verdicts.is_empty()) {
            saving::keep(path, "earlier marks").inspect_err(|_| self.report = None)?;
        }
        match &mut self.report {
            Some((path, Report::Csv(csv))) => {
                let unsaved = |cause| saving::unsaved(path, cause);
                let csv = match csv {
                    Some(csv) => csv,
                    None => csv.insert(CsvReport::create(path).map_err(unsaved)?.into()),
                };
                csv.add(&folder.to_string_lossy(), grade).map_err(unsaved)
            }
            Some((path, Report::Gradescope)) => saving::save_report(path, |out| {
                let page = grade.page(&self.grader.assignment.world);
                self.grader.write_gradescope(out, grade, &page)
            }),
            None => Ok(()),
        }
    }

    fn keep(&mut self, folder: &Path, grade: &Grade) -> Result<(), Failure> {
        let (Some(parent), Some(_)) = (&self.options.keep, grade.failing_case()) else {
            return Ok(());
        };
        // With the verdict in its name, it is never the submission's own folder.
        let name = format!("{}-{}", short_name(folder), grade.verdict().name());
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        let mut places = [name.clone()]
            .into_iter()
            .chain(numbered)
            .map(|it| parent.join(it));
        let place = places
            .find(|place| !self.kept.contains(place))
            .expect("numbers do not end");
        save_failure(&place, grade, &self.grader.assignment)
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
            let ungraded = (self.submissions - self.verdicts.len()) as u64;
            console::note(format!(
                "interrupted, with {} not graded",
                plural(ungraded, "submission")
            ));
            return Ok(Exit::Interrupted);
        }
        let all_are_right = self
            .verdicts
            .iter()
            .all(|&verdict| verdict == Verdict::Right);
        Ok(if all_are_right {
            Exit::Done
        } else {
            Exit::Different
        })
    }

    fn totals(&self) -> String {
        let mut lines = Vec::from_iter(self.left_out.iter().map(|why| format!("Left out: {why}.")));
        if self.verdicts.contains(&Verdict::Right) {
            lines.push(
                "`right` is no proof: a program with no threads at all passes too.".to_owned(),
            );
        }
        let graded = plural(self.verdicts.len() as u64, "submission");
        format!(
            "{}\n{graded}: {}",
            wrap(&lines.join("\n")),
            report::totals(&self.verdicts)
        )
    }
}

impl Report {
    fn begin(path: &Path, submissions: usize) -> Result<Report, Failure> {
        let refuse = |problem: String| Failure::refused(path, problem);
        let is_csv =
            files::by_extension(path, &[("csv", true), ("json", false)]).map_err(refuse)?;
        replacement::check_writable(path).map_err(refuse)?;
        if is_csv {
            return Ok(Report::Csv(None));
        }
        if submissions > 1 {
            let problem = "Gradescope's .json holds one submission; for several, use .csv";
            return Err(Failure::refused(path, problem));
        }
        Ok(Report::Gradescope)
    }
}

fn line(folder: &Path, grade: &Grade) -> String {
    let name = as_text(&folder.to_string_lossy());
    format!("{name}: {}: {}", grade.verdict().name(), grade.detail())
}

/// The folder's own name, with only characters that any file system takes.
fn short_name(folder: &Path) -> String {
    let whole = folder.canonicalize().unwrap_or(folder.to_owned());
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    let plain = |letter: char| {
        if letter.is_alphanumeric() || letter == '-' {
            letter
        } else {
            '_'
        }
    };
    name.chars().take(50).map(plain).collect()
}
