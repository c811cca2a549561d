//! The messages that the actors send each other.
//!
//! ```text
//! count    coordinator → every cell   Count
//!          cell → each neighbour      State
//!          cell → coordinator         Counted     after Count and every State
//!          ---- barrier: all Counted ----
//! commit   coordinator → every cell   Commit
//!          cell → coordinator         Committed   after it applies the rule
//!          ---- barrier: all Committed ----
//! ```

use super::CellId;
use crate::life::{Direction, State, Tally, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Message {
    /// "Tell your neighbours your state." If the user has changed the cell
    /// since the last generation, `edit` is its new state.
    Count { edit: Option<State> },
    /// "Your neighbour in this direction has this state."
    State { direction: Direction, state: State },
    /// "I have heard from all my neighbours, and this many are alive."
    Counted { tally: Tally },
    /// "Everyone has counted, so you may change."
    Commit,
    /// "This is my new state, and why."
    Committed { verdict: Verdict },
}

/// A message on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Letter {
    pub from: Address,
    pub to: Address,
    /// Generation `g` turns board `g - 1` into board `g`.
    pub generation: u64,
    pub message: Message,
}

/// An actor puts its letters here. It does no sending itself.
pub(crate) type Outbox = Vec<Letter>;

/// The most letters that can wait for one cell: eight states, an order, and the
/// word to stop. An inbox this large never makes a sender wait.
pub(crate) const INBOX_CAPACITY: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Address {
    Coordinator,
    /// A cell, by its number, counting row by row from 0.
    Cell(CellId),
}
