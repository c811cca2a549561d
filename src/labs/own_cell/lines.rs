//! The line protocol, which `docs/labs.md` describes.

use std::fmt;

use crate::life::{Direction, Named, State};
use crate::simulator::observe::Actor;
use crate::simulator::protocol::{Cell, Message};

/// Returns the `new` line, which tells the program to create a cell.
pub(super) fn new_cell(name: Actor, fresh: &Cell) -> String {
    let mut line = format!("new {name} {}", fresh.verdict().was.name());
    for neighbour in fresh.waiting_for() {
        line += &format!(" {}", neighbour.direction.name());
    }
    line
}

pub(super) fn delivery(name: Actor, message: Message) -> String {
    match message {
        Message::State { direction, state } => {
            format!("state {name} {} {}", direction.name(), state.name())
        }
        order => format!("{} {name}", order.kind().name()),
    }
}

/// A line from the program, other than `done`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reply {
    /// A state that is sent to the neighbour in the given direction.
    State(Direction, State),
    Counted(i64),
    Committed(State),
}

pub(super) const REPLIES: &str =
    "`state DIRECTION STATE`, `counted N`, `committed STATE` or `done`";

impl Reply {
    /// Returns the reply that stands for `message`, or `None` for an order, which a cell never sends.
    pub fn of(message: Message) -> Option<Reply> {
        match message {
            Message::State { direction, state } => Some(Reply::State(direction.opposite(), state)),
            Message::Counted { tally } => Some(Reply::Counted(tally.live.into())),
            Message::Committed { verdict } => Some(Reply::Committed(verdict.state)),
            Message::Count { .. } | Message::Commit => None,
        }
    }

    pub fn parse(line: &str) -> Option<Reply> {
        let state = |word| State::from_name(word).filter(|state| !state.is_mutant());
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["state", to, word] => Some(Reply::State(Direction::from_name(to)?, state(word)?)),
            ["counted", number] => Some(Reply::Counted(number.parse().ok()?)),
            ["committed", word] => Some(Reply::Committed(state(word)?)),
            _ => None,
        }
    }

    /// Returns `true` if both replies have the same kind and receiver, even if their values differ.
    pub fn is_like(self, other: Reply) -> bool {
        match (self, other) {
            (Reply::State(to, _), Reply::State(other_to, _)) => to == other_to,
            (Reply::Counted(_), Reply::Counted(_)) => true,
            (Reply::Committed(_), Reply::Committed(_)) => true,
            _ => false,
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::State(to, state) => write!(f, "state {} {}", to.name(), state.name()),
            Reply::Counted(number) => write!(f, "counted {number}"),
            Reply::Committed(state) => write!(f, "committed {}", state.name()),
        }
    }
}
