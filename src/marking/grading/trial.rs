//! The runs of one submission that has been built: which are made, and in what order.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::case::{Case, Group};
use super::findings::{Findings, Requirement};
use super::grade::{Stop, different_boards};
use super::grader::{Grader, Onlooker};
use super::own_board;
use super::run::TestRun;
use super::submission::Submission;
use super::workspace::Workspace;
use crate::format::layout::Number;
use crate::life::Named;
use crate::marking::Sample;
use crate::marking::answer::Reading;
use crate::marking::detectors::{Probe, Watching};
use crate::marking::sandbox::watch::Hang;
use crate::words::plural;

/// A case that failed is run this many more times, to tell bad luck from a steady mistake.
const SECOND_LOOKS: usize = 6;

pub(super) struct Trial<'a> {
    pub grader: &'a Grader,
    pub runs: Vec<TestRun>,
    pub findings: Findings,
    pub ignores_its_board: bool,
    submission: &'a Submission,
    workspace: &'a Workspace<'a>,
    onlooker: &'a Onlooker<'a>,
    /// All its answers are read in this one way.
    reading: Reading,
    /// Replaces the course's sample, for a program that takes the columns first.
    swapped_sample: Option<Sample>,
    has_tried_swapping: bool,
    repeats_left_out: Option<&'static str>,
    is_over_budget: bool,
}

impl<'a> Trial<'a> {
    pub fn new(
        grader: &'a Grader,
        submission: &'a Submission,
        workspace: &'a Workspace,
        onlooker: &'a Onlooker,
    ) -> Trial<'a> {
        Trial {
            grader,
            runs: Vec::new(),
            findings: Findings::unwatched("the grading did not get that far"),
            ignores_its_board: false,
            submission,
            workspace,
            onlooker,
            reading: Reading::Usual,
            swapped_sample: None,
            has_tried_swapping: false,
            repeats_left_out: None,
            is_over_budget: false,
        }
    }

    pub fn run_everything(&mut self) -> Result<(), Stop> {
        let cases = &self.grader.suite.cases;
        for group in cases.chunk_by(|one, next| one.group == next.group) {
            for case in group {
                self.run(case, Probe::PLAIN)?;
                self.choose_reading();
                self.try_sides_swapped()?;
            }
            if let Some(save) = self
                .onlooker
                .results
                .filter(|_| group[0].group != Group::Races)
            {
                save(&self.grader.results_so_far(&self.runs));
            }
        }
        self.ignores_its_board = own_board::is_ignored(self)?;
        // Otherwise the repeats come first, so that watching cannot use up their time.
        let must_be_race_free = self.grader.course.required.contains(&Requirement::RaceFree);
        if must_be_race_free {
            self.watch()?;
        }
        let has_hung = |trial: &Self| trial.runs.iter().any(TestRun::hung);
        let had_hung = has_hung(self);
        self.repeats_left_out = self.why_repeats_show_nothing();
        if self.repeats_left_out.is_none() {
            self.repeat()?;
        }
        if !self.ignores_its_board {
            self.look_again()?;
        }
        if !must_be_race_free || has_hung(self) != had_hung {
            self.watch()?;
        }
        Ok(())
    }

    fn why_repeats_show_nothing(&self) -> Option<&'static str> {
        let is_unreadable = |run: &TestRun| run.failure.is_none() && run.board.is_err();
        if self.findings.has_a_race() {
            Some("the repeats, since a race had been seen")
        } else if self.ignores_its_board {
            Some("the repeats, since it ignores its board")
        } else if self.runs.iter().all(is_unreadable) {
            Some("the repeats, since no answer could be read")
        } else {
            None
        }
    }

    fn watch(&mut self) -> Result<(), Stop> {
        let Some(plain) = self.run_to_watch() else {
            self.findings = Findings::unwatched("no case of a generation or more was run");
            return Ok(());
        };
        if !plain.hung() && self.runs.iter().any(TestRun::passed_a_limit) {
            self.findings = Findings::unwatched("a run had passed a limit");
            return Ok(());
        }
        if self.workspace.is_past_deadline() {
            self.findings = Findings::unwatched("--budget had run out");
            return Ok(());
        }
        let course = &self.grader.course;
        let was_told_one_thread = course.tells(Number::Threads) && plain.case.threads == 1;
        let (mut findings, spoilt) = Watching {
            submission: self.submission,
            workspace: self.workspace,
            plain,
            sample: self.swapped_sample.as_ref().unwrap_or(&course.sample),
            reading: &self.reading,
            are_boards_steady: !self.ignores_its_board,
        }
        .run()?;
        if was_told_one_thread && findings.is_serial() {
            findings.threads = Err("it was told to use one thread".to_owned());
        }
        self.findings = findings;
        self.runs.extend(spoilt);
        Ok(())
    }

    /// One that hung, or else one of the case that is made to show races.
    fn run_to_watch(&self) -> Option<&TestRun> {
        let runs = || self.runs.iter().filter(|run| run.case.generations > 0);
        let is_repeated = |run: &&TestRun| {
            self.grader
                .suite
                .repeated()
                .is_some_and(|case| run.is_of(case))
        };
        let hung = self.runs.iter().find(|run| run.is_stuck());
        let repeated = || runs().filter(is_repeated).min_by_key(|run| !run.passed());
        hung.or_else(repeated)
            .or_else(|| runs().min_by_key(|run| run.case.generations.abs_diff(2)))
    }

    /// A run that is not kept among the others. `None` once the budget is used up.
    pub fn try_once(&self, case: &Arc<Case>, probe: Probe) -> Result<Option<TestRun>, Stop> {
        // A program whose very first run outlasts the whole budget has shown that it hangs.
        let is_first = self.runs.is_empty();
        if self.workspace.is_past_deadline() && !is_first {
            return Ok(None);
        }
        let sample = self.swapped_sample.as_ref();
        let sample = sample.unwrap_or(&self.grader.course.sample);
        let mut run = self.workspace.run(case, sample, probe)?;
        run.read_as(&self.reading);
        Ok((is_first || run.hang() != Some(Hang::PastDeadline)).then_some(run))
    }

    fn run(&mut self, case: &Arc<Case>, probe: Probe) -> Result<(), Stop> {
        if self.would_hang(case) {
            return Ok(());
        }
        let run = self.try_once(case, probe)?;
        self.is_over_budget |= run.is_none();
        self.runs.extend(run);
        self.onlooker.runs.fetch_add(1, Relaxed);
        Ok(())
    }

    /// A hang or a run past a limit takes long, so nothing more is run. But if a course may not ask for the case that
    /// hung, the marker needs to know how the others go.
    fn would_hang(&self, case: &Case) -> bool {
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

    /// A square sample's header does not show whether the rows or the columns come first. So when
    /// an oblong board first fails, those so far are given the other way round.
    fn try_sides_swapped(&mut self) -> Result<(), Stop> {
        let is_oblong = |run: &TestRun| run.case.start.width() != run.case.start.height();
        let oblong = Vec::from_iter(self.runs.iter().filter(|it| is_oblong(it)).cloned());
        if self.has_tried_swapping || oblong.iter().all(TestRun::passed) {
            return Ok(());
        }
        self.has_tried_swapping = true;
        self.swapped_sample = self.grader.course.sample.with_sides_swapped();
        let mut again = Vec::new();
        for run in oblong.iter().filter(|_| self.swapped_sample.is_some()) {
            again.extend(self.try_once(&run.case, Probe::PLAIN)?);
        }
        // A program with another mistake still prints boards of the right shape.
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

    fn repeat(&mut self) -> Result<(), Stop> {
        let cases = self.cases_to_repeat();
        let Some(time) = cases.first().and_then(|case| self.time_of(case)) else {
            return Ok(());
        };
        let course = &self.grader.course;
        let (probes, left_out) = Probe::usable(time, course.timeout);
        self.repeats_left_out = left_out;
        let rounds = cases.iter().cycle().take(course.repeats);
        let turns = rounds.flat_map(|case| probes.map(|probe| (case, probe)));
        // The first turn was its run in the suite.
        for (case, probe) in turns.skip(1) {
            if self.is_over_budget || self.would_hang(case) {
                break;
            }
            self.run(case, probe)?;
        }
        Ok(())
    }

    fn time_of(&self, case: &Case) -> Option<Duration> {
        let mut runs = self.runs.iter();
        Some(runs.find(|run| run.is_of(case) && !run.hung())?.time)
    }

    /// Each generation is one more chance for a race, and with long-lived threads it costs little.
    fn cases_to_repeat(&self) -> Vec<Arc<Case>> {
        const NEXT_TO_NOTHING: Duration = Duration::from_millis(20);
        let Some(short) = self.grader.suite.repeated().cloned() else {
            return Vec::new();
        };
        let long = self.grader.suite.longest();
        let limit = self.grader.course.timeout / 2;
        match (self.time_of(&short), self.time_of(&long)) {
            (Some(little), Some(more)) if more <= limit.min(2 * little + NEXT_TO_NOTHING) => {
                vec![short, long]
            }
            _ => vec![short],
        }
    }

    fn look_again(&mut self) -> Result<(), Stop> {
        let wrong = self.runs.iter().filter(|run| run.gave_a_wrong_board());
        let Some(run) = wrong.min_by_key(|run| run.case.generations).cloned() else {
            return Ok(());
        };
        for _ in 0..SECOND_LOOKS {
            if different_boards(&self.runs, &run.case) == 1 {
                self.run(&run.case, Probe::SECOND_LOOK)?;
            }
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

    pub fn left_out(&self) -> Vec<String> {
        let mut left_out = self.grader.suite.left_out.clone();
        left_out.extend(self.repeats_left_out.map(str::to_owned));
        left_out.extend(self.findings.left_out());
        if self.is_over_budget {
            left_out.push(format!(
                "--budget ran out before {}",
                self.not_run().join(", ")
            ));
        }
        left_out
    }

    /// Whole groups, single cases, and then the repeats.
    fn not_run(&self) -> Vec<String> {
        let is_run = |case: &&Arc<Case>| self.runs.iter().any(|run| run.is_of(case));
        let mut names = Vec::new();
        for group in self
            .grader
            .suite
            .cases
            .chunk_by(|one, next| one.group == next.group)
        {
            let missing: Vec<&Arc<Case>> = group.iter().filter(|case| !is_run(case)).collect();
            match missing.len() == group.len() {
                true => names.push(group[0].group.name().to_owned()),
                false => names.extend(missing.iter().map(|case| case.name.clone())),
            }
        }
        if names.is_empty() {
            let missing = self.grader.planned_runs().saturating_sub(self.runs.len());
            names.push(plural(missing.max(1) as u64, "repeated run"));
        }
        names
    }
}
