//! The overall result of one submission's runs.

use std::collections::HashSet;

use super::case::{Case, Group};
use super::probe::Probe;
use super::requirement::{Requirement, Standing};
use super::run::TestRun;
use crate::marking::findings::Findings;
use crate::marking::mistakes::Diagnosis;
use crate::marking::report::GradeVerdict;
use crate::marking::stop::{Choice, Unbuilt};

pub(crate) struct Grade {
    pub(super) runs: Vec<TestRun>,
    pub(super) judgement: Judgement,
    pub(super) findings: Findings,
    /// The advice to show if the program has a race.
    pub(super) race_advice: &'static str,
    pub(super) required: Vec<Requirement>,
    /// The likely cause of the failure, if the program's errors or its source show a cause.
    pub(super) cause: Option<String>,
    /// The commands that we chose for building and running the program, if the course gave none.
    pub(super) program: Option<String>,
    /// Notes on our assumptions, such as the way in which the answers were read.
    pub(super) assumed: Vec<String>,
    /// Notes on the tests that were not made, each with its reason.
    pub(super) left_out: Vec<String>,
    pub(super) is_over_budget: bool,
}

/// The judgement on a program's boards. A `TestRun` in a variant is the run that the report shows.
pub(super) enum Judgement {
    Unbuilt(Unbuilt),
    Hung(TestRun),
    Crashed(TestRun),
    /// The answers have nothing to do with the boards that the program was given.
    IgnoresItsBoard(TestRun),
    Flaky(TestRun),
    Wrong {
        smallest: TestRun,
        mistakes: Diagnosis,
    },
    Unreadable(TestRun),
    Right {
        unseen: Diagnosis,
    },
}

impl Grade {
    pub fn verdict(&self) -> GradeVerdict {
        match self.judgement {
            Judgement::Unbuilt(_) => GradeVerdict::Unbuilt,
            Judgement::Hung(_) => GradeVerdict::Hung,
            Judgement::Crashed(_) => GradeVerdict::Crashed,
            Judgement::Flaky(_) => GradeVerdict::Flaky,
            Judgement::Wrong { .. } | Judgement::IgnoresItsBoard(_) => GradeVerdict::Wrong,
            Judgement::Unreadable(_) => GradeVerdict::Unreadable,
            Judgement::Right { .. } if self.fails(Requirement::RaceFree) => GradeVerdict::Racy,
            Judgement::Right { .. } if self.fails(Requirement::Parallel) => GradeVerdict::Serial,
            Judgement::Right { .. } if !self.unchecked().is_empty() => GradeVerdict::Unsure,
            Judgement::Right { .. } => GradeVerdict::Right,
        }
    }

    /// Returns the programs to choose from, if the submission holds more than one.
    pub fn choices(&self) -> &[Choice] {
        match &self.judgement {
            Judgement::Unbuilt(unbuilt) => &unbuilt.choices,
            _ => &[],
        }
    }

    fn fails(&self, requirement: Requirement) -> bool {
        self.required.contains(&requirement)
            && self.findings.standing(requirement) == Standing::Failed
    }

    /// Returns the course's requirements that could not be checked, each with the reason.
    pub(super) fn unchecked(&self) -> Vec<(Requirement, &str)> {
        let with_reason = |&requirement| match self.findings.standing(requirement) {
            Standing::Unchecked(why) => Some((requirement, why)),
            Standing::Met | Standing::Failed => None,
        };
        self.required.iter().filter_map(with_reason).collect()
    }

    pub(super) fn score(&self, counts: impl Fn(&TestRun) -> bool) -> Score {
        Score::of(&self.runs, counts)
    }

    /// Returns the cases that failed, each once, in the order in which they were run.
    pub(super) fn failed_cases(&self) -> Vec<&Case> {
        let mut cases: Vec<&Case> = Vec::new();
        for run in self.runs.iter().filter(|run| !run.passed()) {
            if !cases.iter().any(|case| run.is_of(case)) {
                cases.push(&run.case);
            }
        }
        cases
    }
}

impl Judgement {
    pub fn failed_run(&self) -> Option<&TestRun> {
        match self {
            Judgement::Hung(run)
            | Judgement::Crashed(run)
            | Judgement::IgnoresItsBoard(run)
            | Judgement::Flaky(run)
            | Judgement::Wrong { smallest: run, .. }
            | Judgement::Unreadable(run) => Some(run),
            Judgement::Unbuilt(_) | Judgement::Right { .. } => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Score {
    pub runs: usize,
    pub failed: usize,
}

impl Score {
    /// Scores only the runs that `counts` picks.
    pub fn of(runs: &[TestRun], counts: impl Fn(&TestRun) -> bool) -> Score {
        let runs = runs.iter().filter(|run| counts(run));
        Score {
            failed: runs.clone().filter(|run| !run.passed()).count(),
            runs: runs.count(),
        }
    }

    /// Scores a group's cases, or the repeats for the group `races`. Runs with `Probe::SECOND_LOOK` do
    /// not count.
    pub fn of_group(runs: &[TestRun], group: Group) -> Score {
        Score::of(runs, |run| {
            run.case.group == group && run.probe != Probe::SECOND_LOOK
        })
    }

    pub fn is_perfect(self) -> bool {
        self.runs > 0 && self.failed == 0
    }
}

pub(super) fn different_boards(runs: &[TestRun], case: &Case) -> usize {
    let runs = runs.iter().filter(|run| run.is_of(case));
    let boards: HashSet<_> = runs.filter_map(|run| run.board.as_ref().ok()).collect();
    boards.len()
}
