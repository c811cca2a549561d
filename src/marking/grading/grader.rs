//! The steps of grading one submission.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::assignment::Assignment;
use super::case::Case;
use super::grade::{Finding, Grade, different_boards};
use super::load::Condition;
use super::run::Run;
use super::shrinking;
use super::suite::Suite;
use super::workspace::{Unbuilt, Workspace};
use crate::host::{cores, signals};
use crate::marking::diagnosis::{Diagnosis, Output, Search};
use crate::marking::program::Program;
use crate::runtime::limits;
use crate::words::plural;

/// Of a case that has failed, to tell bad luck from a steady mistake.
const SECOND_LOOKS: usize = 6;

pub(crate) struct Grader {
    pub assignment: Assignment,
    pub suite: Suite,
    /// For each condition.
    repeats: usize,
    search: Search,
}

/// A submission that has been built, and its runs so far.
struct Trial<'a> {
    workspace: Workspace<'a>,
    runs: Vec<Run>,
    left_out: Vec<String>,
    progress: &'a AtomicUsize,
}

impl Grader {
    /// That makes 36 runs, and a bug that shows in one of ten misses them all once in 44 gradings.
    pub const REPEATS: usize = 12;

    pub fn new(assignment: Assignment, suite: Suite, repeats: usize) -> Grader {
        Grader {
            search: Search::new(Program::right(&assignment.world), assignment.size()),
            assignment,
            suite,
            repeats,
        }
    }

    /// For a right program.
    pub fn planned_runs(&self) -> usize {
        let repeats = self.repeats.saturating_mul(Condition::ALL.len());
        repeats.saturating_add(self.suite.len() - 1)
    }

    /// `progress` counts the runs. `None` after Ctrl-C.
    pub fn grade(&self, folder: &Path, progress: &AtomicUsize) -> Option<Grade> {
        let grade = self
            .try_out(folder, progress)
            .unwrap_or_else(|unbuilt| Grade {
                runs: Vec::new(),
                finding: Finding::Unbuilt(unbuilt),
                left_out: Vec::new(),
            });
        (!signals::stop_is_requested()).then_some(grade)
    }

    fn try_out(&self, folder: &Path, progress: &AtomicUsize) -> Result<Grade, Unbuilt> {
        let mut workspace = Workspace::copy_of(folder, &self.assignment)?;
        workspace.build(&self.suite.cases[0])?;
        let mut trial = Trial {
            workspace,
            runs: Vec::new(),
            left_out: Vec::from_iter(self.untested()),
            progress,
        };
        for case in &self.suite.cases {
            trial.run(case, Condition::AsItIs)?;
        }
        let conditions = self.conditions(&mut trial);
        self.repeat(&mut trial, &conditions)?;
        trial.look_again()?;
        Ok(Grade {
            finding: self.judge(&trial)?,
            runs: trial.runs,
            left_out: trial.left_out,
        })
    }

    fn untested(&self) -> Option<String> {
        if self.suite.len() == 1 {
            return Some("only the case that --case names was run".to_owned());
        }
        let count = plural(self.assignment.only_count?, "generation");
        Some(format!(
            "every run was of {count}, so no other count was tested"
        ))
    }

    /// A condition that cannot be used gives its turns to plain runs.
    fn conditions(&self, trial: &mut Trial) -> [Condition; 3] {
        let mut conditions = Condition::ALL;
        // Its overtime alone must be enough, however little it gets done before.
        let is_slow = |run: &Run| run.time > self.assignment.timeout.mul_f64(0.8) && !run.hung();
        let why = if trial.runs.last().is_some_and(is_slow) {
            conditions.fill(Condition::AsItIs);
            "no run was disturbed, since it needs nearly all of --timeout as it is"
        } else if limits::cores() == 1 {
            "no threads ran at the same moment, since there is only one core"
        } else if !cores::can_hold() {
            conditions = [Condition::AsItIs, Condition::Busy, Condition::AsItIs];
            "no run was held to one core, which this system does not offer"
        } else {
            return conditions;
        };
        trial.left_out.push(why.to_owned());
        conditions
    }

    fn repeat(&self, trial: &mut Trial, conditions: &[Condition]) -> io::Result<()> {
        let cases = self.cases_to_repeat(trial);
        let rounds = cases.iter().cycle().take(self.repeats);
        let turns = rounds.flat_map(|case| conditions.iter().map(move |&it| (case, it)));
        // The first turn was its run in the suite.
        for (case, condition) in turns.skip(1) {
            if trial.has_hung() {
                break;
            }
            trial.run(case, condition)?;
        }
        Ok(())
    }

    /// Each generation is one more chance for a race, and with long-lived threads it costs little.
    fn cases_to_repeat(&self, trial: &Trial) -> Vec<Arc<Case>> {
        const NEXT_TO_NOTHING: Duration = Duration::from_millis(20);
        let limit = self.assignment.timeout / 2;
        let short = self.suite.repeated().clone();
        let long = self.suite.longest();
        let time = |case| Some(trial.runs.iter().find(|run| run.is_of(case))?.time);
        match (time(&short), time(&long)) {
            (Some(little), Some(more)) if more <= limit.min(2 * little + NEXT_TO_NOTHING) => {
                vec![short, long]
            }
            _ => vec![short],
        }
    }

    /// The first verdict that applies.
    fn judge(&self, trial: &Trial) -> io::Result<Finding> {
        let runs = &trial.runs;
        let first = |applies: &dyn Fn(&Run) -> bool| runs.iter().find(|run| applies(run)).cloned();
        let varies = |run: &Run| run.gave_a_wrong_board() && different_boards(runs, &run.case) > 1;
        let is_repeated = |run: &Run| run.is_of(self.suite.repeated());
        Ok(if let Some(run) = first(&Run::hung) {
            Finding::Hung(run)
        } else if let Some(run) = first(&|run| run.mishap.is_some()) {
            Finding::Crashed(run)
        } else if let Some(run) = first(&|run| is_repeated(run) && varies(run)).or(first(&varies)) {
            Finding::Flaky(run)
        } else if runs.iter().any(Run::gave_a_wrong_board) {
            let mistakes = self.mistakes_that_fit(runs);
            let smallest = shrinking::smallest(runs, &mistakes, &trial.workspace)?;
            Finding::Wrong { smallest, mistakes }
        } else if let Some(run) = first(&|run| !run.passed()) {
            Finding::Unreadable(run)
        } else {
            let unseen = self.mistakes_that_fit(runs);
            Finding::Right { unseen }
        })
    }

    /// For a program that gives each case only one board.
    fn mistakes_that_fit(&self, runs: &[Run]) -> Diagnosis {
        let mut outputs: Vec<Output> = Vec::new();
        for case in &self.suite.cases {
            let runs = runs.iter().filter(|run| run.is_of(case));
            let board = runs.filter_map(|run| run.board.as_ref().ok()).next();
            outputs.extend(board.map(|board| case.output(board)));
        }
        self.search.diagnose_all(&outputs)
    }
}

impl Trial<'_> {
    fn has_hung(&self) -> bool {
        self.runs.last().is_some_and(Run::hung)
    }

    /// After a hang, nothing more is run.
    fn run(&mut self, case: &Arc<Case>, condition: Condition) -> io::Result<()> {
        if !self.has_hung() {
            self.runs.push(self.workspace.run(case, condition)?);
            self.progress.fetch_add(1, Relaxed);
        }
        Ok(())
    }

    fn look_again(&mut self) -> io::Result<()> {
        let wrong = self.runs.iter().filter(|run| run.gave_a_wrong_board());
        let Some(run) = wrong.min_by_key(|run| run.case.generations).cloned() else {
            return Ok(());
        };
        for _ in 0..SECOND_LOOKS {
            if different_boards(&self.runs, &run.case) == 1 {
                self.run(&run.case, Condition::AsItIs)?;
            }
        }
        Ok(())
    }
}
