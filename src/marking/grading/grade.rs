//! What all the runs of one submission come to.

use std::collections::HashSet;

use super::case::Case;
use super::run::Run;
use super::workspace::Unbuilt;
use crate::marking::diagnosis::Diagnosis;
use crate::marking::report::Verdict;

pub(crate) struct Grade {
    pub(super) runs: Vec<Run>,
    pub(super) finding: Finding,
    /// What was not tried, and why.
    pub(super) left_out: Vec<String>,
}

/// Each `Run` is the one to show.
pub(super) enum Finding {
    Unbuilt(Unbuilt),
    Hung(Run),
    Crashed(Run),
    Flaky(Run),
    Wrong { smallest: Run, mistakes: Diagnosis },
    Unreadable(Run),
    Right { unseen: Diagnosis },
}

impl Grade {
    pub fn verdict(&self) -> Verdict {
        match self.finding {
            Finding::Unbuilt(_) => Verdict::Unbuilt,
            Finding::Hung(_) => Verdict::Hung,
            Finding::Crashed(_) => Verdict::Crashed,
            Finding::Flaky(_) => Verdict::Flaky,
            Finding::Wrong { .. } => Verdict::Wrong,
            Finding::Unreadable(_) => Verdict::Unreadable,
            Finding::Right { .. } => Verdict::Right,
        }
    }

    pub(super) fn failed_run(&self) -> Option<&Run> {
        match &self.finding {
            Finding::Hung(run)
            | Finding::Crashed(run)
            | Finding::Flaky(run)
            | Finding::Wrong { smallest: run, .. }
            | Finding::Unreadable(run) => Some(run),
            Finding::Unbuilt(_) | Finding::Right { .. } => None,
        }
    }

    /// Of the runs that `counts` picks.
    pub(super) fn score(&self, counts: impl Fn(&Run) -> bool) -> Score {
        let runs = self.runs.iter().filter(|run| counts(run));
        Score {
            failed: runs.clone().filter(|run| !run.passed()).count(),
            runs: runs.count(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Score {
    pub runs: usize,
    pub failed: usize,
}

impl Score {
    pub fn is_perfect(self) -> bool {
        self.runs > 0 && self.failed == 0
    }
}

pub(super) fn different_boards(runs: &[Run], case: &Case) -> usize {
    let runs = runs.iter().filter(|run| run.is_of(case));
    let boards: HashSet<_> = runs.filter_map(|run| run.board.as_ref().ok()).collect();
    boards.len()
}
