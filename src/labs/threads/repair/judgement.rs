//! The verdict on a repair, with its evidence.

use strum::{IntoStaticStr, VariantArray};

use crate::labs::Report;
use crate::labs::findings::SearchFindings;

/// A repair gets the first of these verdicts that applies.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum RepairVerdict {
    Invalid,
    Fails,
    Racy,
    TooBig,
    Serial,
    Mended,
}

/// The result of a `ParallelTest`. Each variant holds a phrase for the verdict's message.
pub(super) enum Parallelism {
    Parallel(String),
    Serial(String),
    Unknown(String),
}

pub(crate) struct RepairJudgement {
    pub verdict: RepairVerdict,
    /// The number of states searched, on all the boards together.
    pub states: usize,
    /// The reason for the verdict, on one line.
    pub detail: String,
    /// The longer explanation that is shown below `detail`. May be empty.
    pub evidence: String,
    pub failure: Option<Report>,
    /// The options, other than `--schedule`, that replay the failure with the student's own file.
    pub options_to_replay: Option<String>,
    pub findings: SearchFindings,
}

impl RepairJudgement {
    pub(super) fn new(verdict: RepairVerdict, detail: String, evidence: String) -> RepairJudgement {
        RepairJudgement {
            verdict,
            states: 0,
            detail,
            evidence,
            failure: None,
            options_to_replay: None,
            findings: SearchFindings::default(),
        }
    }

    pub fn invalid(why: String) -> RepairJudgement {
        RepairJudgement::new(RepairVerdict::Invalid, why, String::new())
    }
}
