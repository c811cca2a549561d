//! A message in words, for the log and the exports that people read.

use crate::life::{Named, Reason, Tally, Verdict};
use crate::protocol::Message;
use crate::words::plural;

/// Such as `committed dead, 3 live neighbours: born`.
pub(crate) fn describe(message: Message) -> String {
    match message {
        Message::Count { edit: None } => "count".to_owned(),
        Message::Count { edit: Some(state) } => format!("count, edited to {}", state.name()),
        Message::State { direction, state } => {
            format!("state {}, from {}", state.name(), direction.name())
        }
        Message::Counted { tally } => format!("counted {}", describe_tally(tally)),
        Message::Commit => "commit".to_owned(),
        Message::Committed { verdict } => format!("committed {}", describe_verdict(verdict)),
    }
}

fn describe_verdict(verdict: Verdict) -> String {
    let tally = describe_tally(verdict.tally);
    let mut text = format!("{}, {tally}: {}", verdict.was.name(), verdict.reason.name());
    let kind_is_unsaid = matches!(verdict.reason, Reason::Mutates | Reason::Eaten);
    if kind_is_unsaid && verdict.state.is_alive() {
        text += &format!(", now {}", verdict.state.name());
    }
    text
}

fn describe_tally(tally: Tally) -> String {
    let mut text = plural(tally.live.into(), "live neighbour");
    if tally.cancer > 0 {
        text += &format!(" ({} cancer)", tally.cancer);
    }
    if tally.macrophages > 0 {
        text += &format!(" ({} macrophage)", tally.macrophages);
    }
    text
}
