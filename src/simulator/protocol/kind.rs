//! The kinds of message, for traces and summaries.

use strum::{IntoStaticStr, VariantArray};

use super::{Message, Phase};

/// The kind of a message, without its contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum MessageKind {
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
    pub fn kind(self) -> MessageKind {
        match self {
            Message::Count { .. } => MessageKind::Count,
            Message::State { .. } => MessageKind::State,
            Message::Counted { .. } => MessageKind::Counted,
            Message::Commit => MessageKind::Commit,
            Message::Committed { .. } => MessageKind::Committed,
        }
    }
}

impl MessageKind {
    /// Returns the phase in which this kind of message is sent.
    pub fn phase(self) -> Phase {
        match self {
            MessageKind::Count | MessageKind::State | MessageKind::Counted | MessageKind::Run => {
                Phase::Count
            }
            MessageKind::Commit | MessageKind::Committed | MessageKind::Done => Phase::Commit,
        }
    }
}
