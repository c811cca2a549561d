//! The things that a search notices besides failures: data races, outputs and remarks.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::paragraph;
use crate::words::plural;

const MOST_RACES_SHOWN: usize = 3;

#[derive(Default)]
pub(crate) struct SearchFindings {
    /// Each remark, with the number of states in which it is true. It follows "In 7 of them".
    pub(super) remarks: BTreeMap<&'static str, usize>,
    /// Each race in words, by its variable and lines.
    pub races: BTreeMap<RacingLines, RaceInWords>,
    /// The lines and places of the races so far, since it is slow to put one into words.
    pub(super) races_seen: HashSet<([usize; 2], usize)>,
    /// What each whole run printed.
    pub outputs: BTreeSet<String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub(crate) struct RacingLines {
    pub variable: String,
    /// The smaller comes first.
    pub lines: [usize; 2],
}

pub(crate) struct RaceInWords {
    /// The two accesses, with their lines of code.
    pub(super) accesses: String,
    /// A paragraph on the race's danger, and on how to prevent it.
    pub(super) danger: &'static str,
}

impl SearchFindings {
    pub(super) fn remark(&mut self, remark: &'static str) {
        *self.remarks.entry(remark).or_default() += 1;
    }

    /// Empty if there are none.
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
