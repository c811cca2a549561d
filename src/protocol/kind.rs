//! The kinds of message, and the words for them and for the phases.

use super::{Message, Phase};
use crate::life::Named;

/// A message without what it carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Count,
    State,
    Counted,
    Commit,
    Committed,
    /// These two are of `barrier-free` alone.
    Run,
    Done,
}

impl Message {
    pub fn kind(self) -> Kind {
        match self {
            Message::Count { .. } => Kind::Count,
            Message::State { .. } => Kind::State,
            Message::Counted { .. } => Kind::Counted,
            Message::Commit => Kind::Commit,
            Message::Committed { .. } => Kind::Committed,
        }
    }
}

impl Kind {
    /// The phase in which it is sent.
    pub fn phase(self) -> Phase {
        match self {
            Kind::Count | Kind::State | Kind::Counted | Kind::Run => Phase::Count,
            Kind::Commit | Kind::Committed | Kind::Done => Phase::Commit,
        }
    }
}

impl Named for Kind {
    const ALL: &[Kind] = &[
        Kind::State,
        Kind::Count,
        Kind::Counted,
        Kind::Commit,
        Kind::Committed,
        Kind::Run,
        Kind::Done,
    ];

    fn name(self) -> &'static str {
        match self {
            Kind::Count => "count",
            Kind::State => "state",
            Kind::Counted => "counted",
            Kind::Commit => "commit",
            Kind::Committed => "committed",
            Kind::Run => "run",
            Kind::Done => "done",
        }
    }
}

impl Named for Phase {
    const ALL: &[Phase] = &[Phase::Count, Phase::Commit];

    fn name(self) -> &'static str {
        match self {
            Phase::Count => "count",
            Phase::Commit => "commit",
        }
    }
}
