//! The steps of grading one submission, and the one place where its verdict is worked out.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;

use super::course::Course;
use super::findings::Findings;
use super::grade::{Grade, Judgement, NotGraded, Stop, different_boards};
use super::run::TestRun;
use super::submission::Submission;
use super::suite::Suite;
use super::trial::Trial;
use super::workspace::Workspace;
use super::{advice, causes, shrinking};
use crate::host::signals;
use crate::marking::detectors::Probe;
use crate::marking::mistakes::{Diagnosis, MistakeSearch, Output};
use crate::marking::sandbox::Policy;
use crate::marking::sandbox::run_limits::Crowding;

pub(crate) struct Grader {
    pub course: Course,
    pub suite: Suite,
    search: MistakeSearch,
}

/// What all the submissions of one command share.
pub(crate) struct GradingHost {
    pub policy: Policy,
    pub crowding: Crowding,
    /// The jar of the watcher for Java, or nothing until it has been compiled.
    pub java_agent: Mutex<Vec<u8>>,
}

/// Where a grading reports its progress.
pub(crate) struct Onlooker<'a> {
    pub runs: &'a AtomicUsize,
    /// Receives Gradescope's results so far, each time that a group is finished.
    pub results: Option<&'a (dyn Fn(&str) + Sync)>,
}

impl Grader {
    pub fn new(course: Course, suite: Suite) -> Grader {
        Grader {
            search: MistakeSearch::new(course.right_program(), course.size(), suite.variety()),
            course,
            suite,
        }
    }

    /// How many runs a right program gets.
    pub fn planned_runs(&self) -> usize {
        let repeats = self.course.repeats.saturating_mul(Probe::ALL.len());
        let repeats = self.suite.repeated().map_or(0, |_| repeats - 1);
        repeats.saturating_add(self.suite.len())
    }

    pub(super) fn grade(
        &self,
        submission: &Submission,
        machine: &GradingHost,
        onlooker: &Onlooker,
    ) -> Result<Grade, NotGraded> {
        let (outcome, workspace) = match Workspace::of(submission, &self.course, machine) {
            Ok(mut workspace) => (
                self.try_out(submission, &mut workspace, onlooker),
                Some(workspace),
            ),
            Err(stop) => (Err(stop), None),
        };
        let mut grade = match outcome {
            _ if signals::stop_is_requested() => return Err(NotGraded::Interrupted),
            Ok(grade) => grade,
            Err(Stop::NotGraded(why)) => return Err(why),
            Err(Stop::Unbuilt(unbuilt)) => Grade {
                runs: Vec::new(),
                judgement: Judgement::Unbuilt(unbuilt),
                findings: Findings::unwatched("it was not built"),
                race_advice: "",
                required: self.course.required.clone(),
                cause: None,
                program: None,
                assumed: Vec::new(),
                left_out: Vec::new(),
                is_over_budget: false,
            },
        };
        if let Some(workspace) = workspace {
            grade.cause = causes::of(&grade.judgement, &workspace);
            grade.program = workspace.program.choice();
            grade.left_out.extend(workspace.left_out);
        }
        Ok(grade)
    }

    fn try_out(
        &self,
        submission: &Submission,
        workspace: &mut Workspace,
        onlooker: &Onlooker,
    ) -> Result<Grade, Stop> {
        workspace.build(&self.suite.cases[0], None)?;
        let mut trial = Trial::new(self, submission, workspace, onlooker);
        trial.run_everything()?;
        Ok(Grade {
            judgement: self.judge(&trial)?,
            assumed: trial.assumed(),
            left_out: trial.left_out(),
            is_over_budget: workspace.is_past_deadline(),
            race_advice: advice::on_a_race(&trial.findings, &workspace.sources),
            required: self.course.required.clone(),
            runs: trial.runs,
            findings: trial.findings,
            cause: None,
            program: None,
        })
    }

    /// The first verdict that applies.
    fn judge(&self, trial: &Trial) -> Result<Judgement, Stop> {
        let runs = &trial.runs;
        let first =
            |applies: &dyn Fn(&TestRun) -> bool| runs.iter().find(|run| applies(run)).cloned();
        let varies =
            |run: &TestRun| run.gave_a_wrong_board() && different_boards(runs, &run.case) > 1;
        let is_repeated = |run: &TestRun| self.suite.repeated().is_some_and(|case| run.is_of(case));
        Ok(if let Some(run) = first(&TestRun::hung) {
            Judgement::Hung(run)
        } else if let Some(run) =
            first(&TestRun::passed_a_limit).or(first(&|run| run.failure.is_some()))
        {
            Judgement::Crashed(run)
        } else if let Some(run) = first(&|run| trial.ignores_its_board && run.board.is_ok()) {
            Judgement::IgnoresItsBoard(run)
        } else if let Some(run) = first(&|run| is_repeated(run) && varies(run)).or(first(&varies)) {
            Judgement::Flaky(run)
        } else if runs.iter().any(TestRun::gave_a_wrong_board) {
            let mistakes = self.mistakes_that_fit(runs);
            let smallest = shrinking::smallest(trial, &mistakes)?;
            Judgement::Wrong { smallest, mistakes }
        } else if let Some(run) = first(&|run| !run.passed()) {
            Judgement::Unreadable(run)
        } else {
            let unseen = self.mistakes_that_fit(runs);
            Judgement::Right { unseen }
        })
    }

    /// The program must have printed only one board for each case.
    fn mistakes_that_fit(&self, runs: &[TestRun]) -> Diagnosis {
        let mut outputs: Vec<Output> = Vec::new();
        for case in &self.suite.cases {
            let runs = runs.iter().filter(|run| run.is_of(case));
            let board = runs.filter_map(|run| run.board.as_ref().ok()).next();
            outputs.extend(board.map(|board| case.output(board)));
        }
        self.search.diagnose_all(&outputs)
    }
}
