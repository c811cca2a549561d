//! The runs that one built submission has had so far.
//!
//! A `Trial` also learns from those runs how to talk to the program: the `Reading` of its answers, and
//! the order of rows and columns in its input. `schedule.rs` decides which runs are made.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::case::Case;
use super::case_runner::CaseRunner;
use super::course::Course;
use super::grade::different_boards;
use super::probe::Probe;
use super::run::TestRun;
use super::suite::Suite;
use crate::marking::Sample;
use crate::marking::answer::Reading;
use crate::marking::sandbox::supervisor::Hang;
use crate::marking::stop::Stop;

pub(super) struct Trial<'a> {
    pub course: &'a Course,
    pub suite: &'a Suite,
    pub runner: &'a CaseRunner<'a>,
    pub runs: Vec<TestRun>,
    /// All the program's answers are read in this one way.
    pub reading: Reading,
    /// True if a run was left out because `--budget` had run out.
    pub is_over_budget: bool,
    /// Counts the runs for the progress bar.
    runs_done: &'a AtomicUsize,
    /// Replaces the course's sample, for a program that takes the columns first.
    swapped_sample: Option<Sample>,
    has_tried_swapping: bool,
}

impl<'a> Trial<'a> {
    pub fn new(runner: &'a CaseRunner, suite: &'a Suite, runs_done: &'a AtomicUsize) -> Trial<'a> {
        Trial {
            course: runner.course,
            suite,
            runner,
            runs: Vec::new(),
            reading: Reading::Usual,
            is_over_budget: false,
            runs_done,
            swapped_sample: None,
            has_tried_swapping: false,
        }
    }

    /// Returns the sample in whose form this program is given its boards.
    pub fn sample(&self) -> &Sample {
        self.swapped_sample.as_ref().unwrap_or(&self.course.sample)
    }

    /// Runs a case of the suite for the first time, and learns from the answer how to talk to the program.
    pub fn run_and_adapt(&mut self, case: &Arc<Case>) -> Result<(), Stop> {
        self.run(case, Probe::PLAIN)?;
        self.choose_reading();
        self.try_sides_swapped()
    }

    /// Runs a case, and returns the run without adding it to `runs`. Returns `None` once `--budget` has
    /// run out.
    pub fn try_once(&self, case: &Arc<Case>, probe: Probe) -> Result<Option<TestRun>, Stop> {
        // A program whose very first run outlasts the whole budget has shown that it hangs.
        let is_first = self.runs.is_empty();
        if self.runner.workspace.is_past_deadline() && !is_first {
            return Ok(None);
        }
        let timeout = self.course.timeout;
        let mut run = self.runner.run(case, self.sample(), probe, None, timeout)?;
        run.read_as(&self.reading);
        Ok((is_first || run.hang() != Some(Hang::PastDeadline)).then_some(run))
    }

    /// Runs a case and keeps the run, unless the case would hang or `--budget` has run out.
    pub fn run(&mut self, case: &Arc<Case>, probe: Probe) -> Result<(), Stop> {
        if self.would_hang(case) {
            return Ok(());
        }
        let run = self.try_once(case, probe)?;
        self.is_over_budget |= run.is_none();
        self.runs.extend(run);
        self.runs_done.fetch_add(1, Relaxed);
        Ok(())
    }

    /// Returns `true` if `run` gave a wrong board, and another run of its case gave a different board.
    pub fn varies(&self, run: &TestRun) -> bool {
        run.gave_a_wrong_board() && different_boards(&self.runs, &run.case) > 1
    }

    pub fn has_a_board_that_varies(&self) -> bool {
        self.runs.iter().any(|run| self.varies(run))
    }

    /// Returns `true` if `case` should be skipped, because an earlier run hung or passed a limit. Such
    /// runs take long, so normally nothing more is run. But if the case that hung is optional (see
    /// `Case::optional_as`), only cases of the same kind are skipped: the marker needs to know how the
    /// others go.
    pub fn would_hang(&self, case: &Case) -> bool {
        let mut hung = self
            .runs
            .iter()
            .filter(|run| run.hung() || run.passed_a_limit());
        hung.any(|run| match run.case.optional_as() {
            Some(kind) => case.optional_as() == Some(kind),
            None => true,
        })
    }

    fn choose_reading(&mut self) {
        let answers = self.runs.iter();
        let answers = answers.filter_map(|run| Some((run.answer.as_ref().ok()?, &run.case.right)));
        self.reading = Reading::choose(&answers.collect::<Vec<_>>());
        self.runs
            .iter_mut()
            .for_each(|run| run.read_as(&self.reading));
    }

    /// A square sample's header does not show whether the rows or the columns come first. So when an
    /// oblong board first fails, the oblong cases so far are run again with the two numbers swapped. The
    /// order that does better is kept.
    fn try_sides_swapped(&mut self) -> Result<(), Stop> {
        let is_oblong = |run: &TestRun| run.case.start.width() != run.case.start.height();
        let oblong = Vec::from_iter(self.runs.iter().filter(|it| is_oblong(it)).cloned());
        if self.has_tried_swapping || oblong.iter().all(TestRun::passed) {
            return Ok(());
        }
        self.has_tried_swapping = true;
        self.swapped_sample = self.course.sample.with_sides_swapped();
        let mut again = Vec::new();
        for run in oblong.iter().filter(|_| self.swapped_sample.is_some()) {
            again.extend(self.try_once(&run.case, Probe::PLAIN)?);
        }
        // Boards of the right shape count too, since a program with another mistake passes in neither
        // order.
        let merit = |runs: &[TestRun]| {
            let has_shape = |run: &&TestRun| {
                run.board
                    .as_ref()
                    .is_ok_and(|it| it.size() == run.case.right.size())
            };
            (
                runs.iter().filter(|run| run.passed()).count(),
                runs.iter().filter(has_shape).count(),
            )
        };
        if merit(&again) > merit(&oblong) {
            self.runs.retain(|run| !is_oblong(run));
            self.runs.extend(again);
        } else {
            self.swapped_sample = None;
        }
        Ok(())
    }

    pub fn assumed(&self) -> Vec<String> {
        let mut assumed = Vec::new();
        if self.runs.iter().any(|run| run.board.is_ok()) {
            assumed.push(format!("its answers were read {}", self.reading));
        }
        if self.swapped_sample.is_some() {
            let why = "a square sample does not show the order";
            assumed.push(format!(
                "it was given the columns before the rows, since {why}"
            ));
        }
        assumed
    }
}
