//! Describing messages in words, for the log and for the exports that people read.

use std::time::Duration;

use crate::life::{Named, Verdict};
use crate::simulator::observe::AnyMessage;
use crate::simulator::protocol::Message;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MessageEnd {
    Sender,
    Receiver,
}

/// Describes a message as its receiver sees it, such as `state dead, from its NW`.
pub(crate) fn describe(message: AnyMessage) -> String {
    match message {
        AnyMessage::Message(message) => describe_message(message),
        AnyMessage::Run { until, .. } => format!("run to generation {until}"),
        AnyMessage::Done { state } => format!("done, and now {}", state.name()),
    }
}

fn describe_message(message: Message) -> String {
    match message {
        Message::Count { edit: None } => "count".to_owned(),
        Message::Count { edit: Some(state) } => format!("count, edited to {}", state.name()),
        Message::State { direction, state } => {
            format!("state {}, from its {}", state.name(), direction.name())
        }
        Message::Counted { tally } => format!("counted {tally}"),
        Message::Commit => "commit".to_owned(),
        Message::Committed { verdict } => format!("committed {}", describe_verdict(verdict)),
    }
}

/// Describes a message as its sender sees it, such as `state dead, to its SE`.
pub(crate) fn describe_sent(message: AnyMessage) -> String {
    match message {
        AnyMessage::Message(Message::State { direction, state }) => {
            let towards = direction.opposite().name();
            format!("state {}, to its {towards}", state.name())
        }
        _ => describe(message),
    }
}

/// Describes a message briefly enough for a log line of 80 columns.
pub(super) fn describe_for_log(message: AnyMessage, end: MessageEnd) -> String {
    match (message, end) {
        (AnyMessage::Message(Message::Committed { verdict }), _) => {
            let (state, reason) = (verdict.state.name(), verdict.reason.name());
            format!("committed {state}: {reason}")
        }
        (_, MessageEnd::Sender) => describe_sent(message),
        (_, MessageEnd::Receiver) => describe(message),
    }
}

/// Describes a message in a word or two, such as `count`, `live`, `counted 3` or `born`.
pub(super) fn describe_briefly(message: AnyMessage) -> String {
    match message {
        AnyMessage::Message(Message::State { state, .. }) => state.name().to_owned(),
        AnyMessage::Message(Message::Counted { tally }) => format!("counted {}", tally.live),
        AnyMessage::Message(Message::Committed { verdict }) => verdict.reason.name().to_owned(),
        _ => message.kind().name().to_owned(),
    }
}

pub(super) fn time(nanoseconds: u64) -> String {
    format!("{:.1?}", Duration::from_nanos(nanoseconds))
}

/// Describes a verdict, such as `live (was dead, 3 live neighbours: born)`.
pub(super) fn describe_verdict(verdict: Verdict) -> String {
    let (state, was, tally) = (verdict.state.name(), verdict.was.name(), verdict.tally);
    let reason = verdict.reason.name();
    format!("{state} (was {was}, {tally}: {reason})")
}
