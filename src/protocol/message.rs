//! What the actors say to each other.
//!
//! ```text
//! count    coordinator → every cell   Count
//!          cell → each neighbour      State
//!          cell → coordinator         Counted     once it has Count and every State
//!          ---- barrier: all Counted ----
//! commit   coordinator → every cell   Commit
//!          cell → coordinator         Committed   after it applies the rule
//!          ---- barrier: all Committed ----
//! ```

use std::num::NonZeroU32;

use crate::life::{Direction, State, Tally, Verdict};

/// The most that can wait for one cell: eight states, an order and a stop. So no send ever blocks.
pub(crate) const INBOX_CAPACITY: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))] // copied as one word
pub(crate) enum Message {
    /// "Tell your neighbours your state." An edit replaces that state first.
    Count { edit: Option<State> },
    /// "Your neighbour in this direction has this state."
    State { direction: Direction, state: State },
    /// "I have heard from all my neighbours."
    Counted { tally: Tally },
    /// "Everyone has counted, so you may change."
    Commit,
    /// "This is my new state, and why."
    Committed(Verdict),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Address {
    Coordinator,
    Cell(CellId),
}

/// A cell's number, counting row by row from 0. Stored plus one, so that an `Address` takes no more room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct CellId(NonZeroU32);

impl CellId {
    pub fn new(index: usize) -> CellId {
        CellId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl Address {
    pub fn cell(index: usize) -> Address {
        Address::Cell(CellId::new(index))
    }
}

impl Message {
    pub fn name(self) -> &'static str {
        match self {
            Message::Count { .. } => "count",
            Message::State { .. } => "state",
            Message::Counted { .. } => "counted",
            Message::Commit => "commit",
            Message::Committed(_) => "committed",
        }
    }
}
