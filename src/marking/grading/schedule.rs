//! The order of one submission's runs: the suite, the repeats, the second looks and the detectors.

use std::sync::Arc;
use std::time::Duration;

use super::case::{Case, Group};
use super::grade::different_boards;
use super::probe::Probe;
use super::requirement::Requirement;
use super::run::TestRun;
use super::trial::Trial;
use super::{detector_runs, own_board};
use crate::life::Named;
use crate::marking::findings::Findings;
use crate::marking::stop::Stop;
use crate::words::plural;

/// A case that failed is run this many more times, to tell bad luck from a steady mistake.
const SECOND_LOOKS: usize = 6;

pub(super) struct Schedule<'a> {
    pub trial: Trial<'a>,
    pub findings: Findings,
    pub ignores_its_board: bool,
    /// Says which repeats were left out, and why.
    repeats_left_out: Option<&'static str>,
}

impl<'a> Schedule<'a> {
    pub fn new(trial: Trial<'a>) -> Schedule<'a> {
        Schedule {
            trial,
            findings: Findings::unknown("the grading did not get that far"),
            ignores_its_board: false,
            repeats_left_out: None,
        }
    }

    /// Makes all the runs. `after_group` is given the runs so far, after each group but the repeats.
    pub fn run_everything(&mut self, after_group: impl Fn(&[TestRun])) -> Result<(), Stop> {
        let cases = &self.trial.suite.cases;
        for group in cases.chunk_by(|one, next| one.group == next.group) {
            for case in group {
                self.trial.run_and_adapt(case)?;
            }
            if group[0].group != Group::Races {
                after_group(&self.trial.runs);
            }
        }
        self.ignores_its_board = own_board::is_ignored(&self.trial)?;
        // The detectors go first only if the course requires `race-free`. Otherwise the repeats go
        // first, so that the detectors cannot use up the time for the repeats.
        let must_be_race_free = self.trial.course.required.contains(&Requirement::RaceFree);
        if must_be_race_free {
            self.run_detectors()?;
        }
        let has_hung = |trial: &Trial| trial.runs.iter().any(TestRun::hung);
        let had_hung = has_hung(&self.trial);
        let had_varied = self.trial.has_a_board_that_varies();
        self.repeats_left_out = self.why_repeats_show_nothing();
        if self.repeats_left_out.is_none() {
            self.repeat()?;
        }
        if !self.ignores_its_board {
            self.look_again()?;
        }
        let newly_varies =
            !had_varied && !self.findings.has_a_race() && self.trial.has_a_board_that_varies();
        if !must_be_race_free || newly_varies || has_hung(&self.trial) != had_hung {
            self.run_detectors()?;
        }
        Ok(())
    }

    fn why_repeats_show_nothing(&self) -> Option<&'static str> {
        let is_unreadable = |run: &TestRun| run.failure.is_none() && run.board.is_err();
        if self.findings.has_a_race() {
            Some("the repeats, since a race had been seen")
        } else if self.ignores_its_board {
            Some("the repeats, since it ignores its board")
        } else if self.trial.runs.iter().all(is_unreadable) {
            Some("the repeats, since no answer could be read")
        } else {
            None
        }
    }

    fn run_detectors(&mut self) -> Result<(), Stop> {
        let (findings, spoilt) = detector_runs::make(&self.trial, self.ignores_its_board)?;
        self.findings = findings;
        self.trial.runs.extend(spoilt);
        Ok(())
    }

    fn repeat(&mut self) -> Result<(), Stop> {
        let cases = self.cases_to_repeat();
        let Some(time) = cases.first().and_then(|case| self.time_of(case)) else {
            return Ok(());
        };
        let course = &self.trial.course;
        let (probes, left_out) = Probe::usable(time, course.timeout);
        self.repeats_left_out = left_out;
        let rounds = cases.iter().cycle().take(course.repeats);
        let turns = rounds.flat_map(|case| probes.map(|probe| (case, probe)));
        // The first turn is skipped, since the case already had that run in the suite.
        for (case, probe) in turns.skip(1) {
            if self.trial.is_over_budget || self.trial.would_hang(case) {
                break;
            }
            self.trial.run(case, probe)?;
        }
        Ok(())
    }

    fn time_of(&self, case: &Case) -> Option<Duration> {
        let mut runs = self.trial.runs.iter();
        Some(runs.find(|run| run.is_of(case) && !run.hung())?.time)
    }

    /// Returns the suite's case for races, and also the longest case if that takes little more time.
    /// Each generation is one more chance for a race, and costs little in a program with long-lived
    /// threads.
    fn cases_to_repeat(&self) -> Vec<Arc<Case>> {
        const NEXT_TO_NOTHING: Duration = Duration::from_millis(20);
        let Some(short) = self.trial.suite.repeated().cloned() else {
            return Vec::new();
        };
        let long = self.trial.suite.longest();
        let limit = self.trial.course.timeout / 2;
        match (self.time_of(&short), self.time_of(&long)) {
            (Some(little), Some(more)) if more <= limit.min(2 * little + NEXT_TO_NOTHING) => {
                vec![short, long]
            }
            _ => vec![short],
        }
    }

    fn look_again(&mut self) -> Result<(), Stop> {
        let wrong = self
            .trial
            .runs
            .iter()
            .filter(|run| run.gave_a_wrong_board());
        let Some(run) = wrong.min_by_key(|run| run.case.generations).cloned() else {
            return Ok(());
        };
        for _ in 0..SECOND_LOOKS {
            if different_boards(&self.trial.runs, &run.case) == 1 {
                self.trial.run(&run.case, Probe::SECOND_LOOK)?;
            }
        }
        Ok(())
    }

    pub fn left_out(&self) -> Vec<String> {
        let mut left_out = self.trial.suite.left_out.clone();
        left_out.extend(self.repeats_left_out.map(str::to_owned));
        left_out.extend(self.findings.left_out());
        if self.trial.is_over_budget {
            left_out.push(format!(
                "--budget ran out before {}",
                self.not_run().join(", ")
            ));
        }
        left_out
    }

    /// Returns the names of the groups and single cases that were not run. If every case was run,
    /// returns the number of missing repeats instead.
    fn not_run(&self) -> Vec<String> {
        let is_run = |case: &&Arc<Case>| self.trial.runs.iter().any(|run| run.is_of(case));
        let mut names = Vec::new();
        for group in self
            .trial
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
            let missing = self
                .trial
                .suite
                .planned_runs(self.trial.course)
                .saturating_sub(self.trial.runs.len());
            names.push(plural(missing.max(1) as u64, "repeated run"));
        }
        names
    }
}
