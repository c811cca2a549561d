//! The ways in which a game can be over.

use std::fmt;

/// How a game ends. Each generation is the first of that state. It prints as `run` reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// No cell lives, and none will.
    Extinct {
        /// The first empty board.
        at: u64,
    },
    /// The board no longer changes.
    StillLife {
        /// The first such board.
        from: u64,
    },
    /// The boards repeat.
    Loop {
        /// How many generations a turn takes.
        period: u64,
        /// The first board of the first turn.
        from: u64,
    },
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Extinct { at } => write!(f, "extinct at generation {at}"),
            Ending::StillLife { from } => write!(f, "still life from generation {from}"),
            Ending::Loop { period, from } => write!(f, "period {period} from generation {from}"),
        }
    }
}
