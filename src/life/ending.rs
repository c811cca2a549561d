//! The ways in which a game can be over.

use std::fmt;

/// The way in which a game ends. Each number of a generation says when that state was first reached. An
/// `Ending` prints as `threadlife run` reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// No cell is alive, and no cell will ever be born.
    Extinct {
        /// The generation of the first empty board.
        at: u64,
    },
    /// The board no longer changes.
    StillLife {
        /// The generation of the first board that never changes.
        from: u64,
    },
    /// The boards repeat.
    Loop {
        /// The number of generations in one turn of the loop.
        period: u64,
        /// The generation at which the first turn begins.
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
