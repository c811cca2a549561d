//! Describing a grade or a case in one line.

use std::fmt;

use crate::life::Named;
use crate::marking::grading::Requirement;
use crate::marking::grading::case::Group;
use crate::marking::grading::grade::{Grade, Judgement, Score, different_boards};
use crate::marking::grading::run::TestRun;
use crate::marking::report::GradeVerdict;
use crate::words::{as_text, plural};

impl Grade {
    /// Returns the words that follow the verdict on a page's first line.
    pub(super) fn headline(&self) -> String {
        let Score { runs, failed } = self.score(|_| true);
        let of_all = format!("{failed} of {}", plural(runs as u64, "run"));
        match &self.judgement {
            Judgement::Unbuilt(unbuilt) => as_text(&unbuilt.why),
            Judgement::Hung(run) => run.what_happened(),
            Judgement::Crashed(run) | Judgement::Unreadable(run) => {
                format!("{of_all} failed; {}", run.what_happened())
            }
            Judgement::Flaky(run) => {
                let boards = different_boards(&self.runs, &run.case);
                let Score { runs, failed } = self.score(|other| other.is_of(&run.case));
                format!(
                    "one case gave {boards} different boards, and failed {failed} of its {runs} runs"
                )
            }
            Judgement::Wrong { .. } => format!("{of_all} failed"),
            Judgement::IgnoresItsBoard(_) => {
                format!("{of_all} failed; the board that it was given was never used")
            }
            Judgement::Right { .. } => {
                let passed = format!("all {} passed", plural(runs as u64, "run"));
                match self.verdict() {
                    GradeVerdict::Unsure => format!("{passed}, but {}", self.why_unsure()),
                    _ => passed,
                }
            }
        }
    }

    fn why_unsure(&self) -> String {
        let unchecked = self.unchecked();
        let clause = |alike: &[(Requirement, &str)]| {
            let names: Vec<&str> = alike.iter().map(|(it, _)| it.name()).collect();
            let (_, why) = alike[0];
            format!("{} could not be checked, since {why}", names.join(" and "))
        };
        let by_reason = unchecked.chunk_by(|(_, why), (_, next)| why == next);
        by_reason.map(clause).collect::<Vec<_>>().join("; and ")
    }

    /// Returns the whole grade except the verdict, in one line.
    pub fn detail(&self) -> String {
        let mut parts = vec![self.headline()];
        parts.extend(self.cause.clone());
        parts.extend(self.findings.in_clauses());
        match &self.judgement {
            Judgement::Unbuilt(unbuilt) => parts.extend(unbuilt.errors.headline()),
            Judgement::Wrong { smallest, mistakes } => {
                parts.push(match mistakes.fits.is_empty() {
                    true => mistakes.none_fits("all its answers"),
                    false => mistakes.summary(),
                });
                parts.push(format!("it fails on {}", smallest.case_in_words()));
            }
            _ => {}
        }
        let failed_run = self.judgement.failed_run();
        parts.extend(failed_run.and_then(|run| run.errors.headline()));
        parts.extend(self.failed_cases_in_words());
        parts.extend(self.advice_to_skip());
        parts.extend(self.program.clone());
        parts.join("; ")
    }

    pub(super) fn failed_cases_in_words(&self) -> Option<String> {
        const MOST_NAMES: usize = 8;
        let cases = self.failed_cases();
        let names = cases.iter().take(MOST_NAMES).map(|case| case.name.as_str());
        let names = names.collect::<Vec<_>>().join(", ");
        match cases.len() {
            0 => None,
            1 => Some(format!("the case that failed is {names}")),
            2..=MOST_NAMES => Some(format!("the cases that failed are {names}")),
            all => Some(format!(
                "the cases that failed are {names} and {} more",
                all - MOST_NAMES
            )),
        }
    }

    /// Returns the advice to give `--skip`, if the program failed only cases that a course may not ask
    /// for.
    pub(super) fn advice_to_skip(&self) -> Option<String> {
        let cases = self.failed_cases();
        let mut names: Vec<&str> = cases
            .iter()
            .map(|case| case.optional_as())
            .collect::<Option<_>>()?;
        names.sort_unstable();
        names.dedup();
        let what = match cases[..] {
            [] => return None,
            [only] if only.generations == 0 => "0 generations",
            _ => "these",
        };
        Some(format!(
            "if the course does not ask for {what}, give --skip {}",
            names.join(",")
        ))
    }

    /// Returns the names of the mistakes that fit, with spaces between them.
    pub(super) fn mistakes(&self) -> String {
        match &self.judgement {
            Judgement::Wrong { mistakes, .. } => mistakes.names().join(" "),
            _ => String::new(),
        }
    }

    pub fn left_out(&self) -> &[String] {
        &self.left_out
    }
}

impl TestRun {
    pub(super) fn case_in_words(&self) -> String {
        let cells = plural(self.case.start.population() as u64, "live cell");
        let case = &self.case;
        let mut words = format!("{cells} after {}", plural(case.generations, "generation"));
        if case.start.width() != case.start.height() {
            words += &format!(", on a {} board", case.start.size());
        }
        if case.group == Group::Threads || case.name.contains("-threads") {
            words += &format!(", with {}", plural(case.threads as u64, "thread"));
        }
        words
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.runs {
            0 => "not run".to_owned(),
            runs => format!("{} of {runs} passed", runs - self.failed),
        })
    }
}
