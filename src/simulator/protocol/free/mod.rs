//! The protocol of `barrier-free`, in which a cell waits only for its neighbours.
//!
//! ```text
//! coordinator → every cell   Run      once, for many generations
//! cell → each neighbour      State    in each generation
//! cell → coordinator         Done     after the last
//! ```

mod cell;
mod coordinator;

pub(crate) use self::cell::FreeCell;
pub(crate) use self::coordinator::FreeCoordinator;
use super::Address;
use crate::life::{Direction, State};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FreeMessage {
    /// "Start in this state, and go on to the end of generation `until`."
    Run { state: State, until: u64 },
    /// "Your neighbour in this direction has this state."
    State { direction: Direction, state: State },
    /// "These are the states that I went through."
    Done { states: Vec<State> },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FreeLetter {
    pub from: Address,
    pub to: Address,
    /// For `Run`, the first generation of the order. For `Done`, the last.
    pub generation: u64,
    pub message: FreeMessage,
}

/// The most letters that can wait for one cell: two states from each neighbour, and the word to stop.
/// While a `Run` waits, at most eight states can have come.
pub(crate) const FREE_INBOX_CAPACITY: usize = 17;
