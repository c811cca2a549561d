//! The kinds of message.

use strum::{IntoStaticStr, VariantArray};

use super::{Message, Phase};

/// A message without what it carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Kind {
    State,
    Count,
    Counted,
    Commit,
    Committed,
    /// Only `barrier-free` sends these two.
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
