//! The things that a search notices besides failures: data races, outputs and remarks.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::paragraph;
use crate::labs::schedule::Search;
use crate::words::plural;

const MOST_RACES_SHOWN: usize = 3;

#[derive(Default)]
pub(crate) struct SearchFindings {
    /// Each remark, with the number of states in which the remark is true. A remark completes the
    /// sentence "In 7 of them, ...".
    pub(super) remarks: BTreeMap<&'static str, usize>,
    /// Each race in words, by its variable and lines.
    pub races: BTreeMap<RacingLines, RaceInWords>,
    /// The line numbers and memory place of each race seen so far. Describing a race is slow, so each
    /// race is described only once.
    pub(super) races_seen: HashSet<([usize; 2], usize)>,
    /// The different outputs of the runs that finished.
    pub outputs: BTreeSet<String>,
    pub(super) can_end: bool,
    /// `true` if nothing fails, but the program can reach a state from which it can never end.
    pub may_never_end: bool,
    /// The line of a long time limit that the search did not let pass while other threads could move.
    pub long_limit: Option<usize>,
}

/// The result of a search in stretches.
pub(crate) enum QuickSearch {
    /// An ordinary search would have come to the same result.
    Exact(Search),
    /// The search stopped at a data race, which is in these findings.
    Racy(SearchFindings),
}

#[derive(PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub(crate) struct RacingLines {
    pub variable: String,
    /// The two line numbers, the smaller first.
    pub lines: [usize; 2],
}

pub(crate) struct RaceInWords {
    /// The two accesses, with their lines of code.
    pub(super) accesses: String,
    /// A paragraph on the harm that the race can do, and how to prevent the race.
    pub(super) danger: &'static str,
}

impl SearchFindings {
    pub(super) fn remark(&mut self, remark: &'static str) {
        *self.remarks.entry(remark).or_default() += 1;
    }

    /// Returns blocks of text that describe the races. The list is empty if no race was found.
    pub fn races_in_words(&self) -> Vec<String> {
        let shown = || self.races.values().take(MOST_RACES_SHOWN);
        let mut blocks: Vec<String> = shown().map(|race| race.accesses.clone()).collect();
        let hidden = (self.races.len() - blocks.len()) as u64;
        blocks.extend((hidden > 0).then(|| {
            format!(
                "And {}. --json lists them all.",
                plural(hidden, "more race")
            )
        }));
        let dangers: BTreeSet<&str> = shown().map(|race| race.danger).collect();
        blocks.extend(dangers.into_iter().map(paragraph));
        blocks
    }
}
