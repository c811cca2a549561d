//! A report that is being written, with the steps and the variables that the report blames so far.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::labs::Report;

pub(super) struct Explanation {
    pub report: Report,
    /// The indexes of the steps that the report mentions.
    pub steps: BTreeSet<usize>,
    /// The places in memory that the report blames.
    pub places: Vec<Range<usize>>,
}
