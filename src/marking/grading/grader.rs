//! The steps of grading one submission, and the one place where its verdict is worked out.

use std::sync::atomic::AtomicUsize;
use std::time::Instant;

use super::case_runner::CaseRunner;
use super::course::Course;
use super::grade::{Grade, Judgement};
use super::reports::Gradescope;
use super::run::TestRun;
use super::schedule::Schedule;
use super::suite::Suite;
use super::trial::Trial;
use super::{advice, causes, shrinking};
use crate::host::signals;
use crate::marking::findings::Findings;
use crate::marking::mistakes::{Diagnosis, MistakeSearch, Output};
use crate::marking::stop::{NotGraded, Stop};
use crate::marking::submission::Submission;
use crate::marking::workspace::Machine;

pub(crate) struct Grader {
    pub course: Course,
    pub suite: Suite,
    search: MistakeSearch,
}

/// The places to which a grading reports its progress.
pub(crate) struct ProgressSink<'a> {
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

    pub fn gradescope(&self) -> Gradescope<'_> {
        Gradescope {
            course: &self.course,
            suite: &self.suite,
        }
    }

    pub(super) fn grade(
        &self,
        submission: &Submission,
        machine: &Machine,
        progress: &ProgressSink,
    ) -> Result<Grade, NotGraded> {
        let deadline = self
            .course
            .budget
            .and_then(|it| Instant::now().checked_add(it));
        let (outcome, runner) = match CaseRunner::new(submission, &self.course, machine, deadline) {
            Ok(mut runner) => (self.try_out(&mut runner, progress), Some(runner)),
            Err(stop) => (Err(stop), None),
        };
        let mut grade = match outcome {
            _ if signals::stop_is_requested() => return Err(NotGraded::Interrupted),
            Ok(grade) => grade,
            Err(Stop::NotGraded(why)) => return Err(why),
            Err(Stop::Unbuilt(unbuilt)) => Grade {
                runs: Vec::new(),
                judgement: Judgement::Unbuilt(unbuilt),
                findings: Findings::unknown("it was not built"),
                race_advice: "",
                required: self.course.required.clone(),
                cause: None,
                program: None,
                assumed: Vec::new(),
                left_out: Vec::new(),
                is_over_budget: false,
            },
        };
        if let Some(CaseRunner { workspace, .. }) = runner {
            grade.cause = causes::of(&grade.judgement, &workspace, &self.course.board_name);
            grade.program = workspace.program.choice();
            grade.left_out.extend(workspace.left_out);
        }
        Ok(grade)
    }

    fn try_out(&self, runner: &mut CaseRunner, progress: &ProgressSink) -> Result<Grade, Stop> {
        runner.build(&self.suite.cases[0], None)?;
        let mut schedule = Schedule::new(Trial::new(runner, &self.suite, progress.runs));
        schedule.run_everything(|runs| {
            if let Some(save) = progress.results {
                save(&self.gradescope().results_so_far(runs));
            }
        })?;
        Ok(Grade {
            judgement: self.judge(&schedule.trial, schedule.ignores_its_board)?,
            assumed: schedule.trial.assumed(),
            left_out: schedule.left_out(),
            is_over_budget: runner.workspace.is_past_deadline(),
            race_advice: advice::on_a_race(&schedule.findings, &runner.workspace.sources),
            required: self.course.required.clone(),
            runs: schedule.trial.runs,
            findings: schedule.findings,
            cause: None,
            program: None,
        })
    }

    /// Returns the first verdict that applies.
    fn judge(&self, trial: &Trial, ignores_its_board: bool) -> Result<Judgement, Stop> {
        let runs = &trial.runs;
        let first =
            |applies: &dyn Fn(&TestRun) -> bool| runs.iter().find(|run| applies(run)).cloned();
        let varies = |run: &TestRun| trial.varies(run);
        let is_repeated = |run: &TestRun| self.suite.repeated().is_some_and(|case| run.is_of(case));
        Ok(if let Some(run) = first(&TestRun::hung) {
            Judgement::Hung(run)
        } else if let Some(run) =
            first(&TestRun::passed_a_limit).or(first(&|run| run.failure.is_some()))
        {
            Judgement::Crashed(run)
        } else if let Some(run) = first(&|run| ignores_its_board && run.board.is_ok()) {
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

    /// Returns the classic mistakes that explain all the boards. The program must have printed only one
    /// board for each case.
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
