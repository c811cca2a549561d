//! The count of a cell's living neighbours.

use std::fmt;

use super::State;
use crate::words::plural;

/// The numbers of living neighbours that a cell has counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tally {
    /// Living neighbours of every kind.
    pub live: u8,
    /// All zero in plain Life.
    pub mutants: MutantCounts,
}

impl Tally {
    pub fn add(&mut self, neighbour: State) {
        self.live += u8::from(neighbour.is_alive());
        self.mutants.add(neighbour);
    }
}

/// Prints text such as `3 live neighbours`.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let live = plural(self.live.into(), "live neighbour");
        write!(f, "{live}{}", self.mutants)
    }
}

/// The mutants among a cell's neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct MutantCounts {
    pub cancer: u8,
    pub macrophages: u8,
}

impl MutantCounts {
    pub fn add(&mut self, neighbour: State) {
        self.cancer += u8::from(neighbour == State::Cancer);
        self.macrophages += u8::from(neighbour == State::Macrophage);
    }

    /// Returns each count with its name in a trace. A count of 0 is `None`, since traces leave it out.
    pub fn fields(self) -> [(&'static str, Option<u8>); 2] {
        let unless_zero = |count| (count > 0).then_some(count);
        [
            ("cancer", unless_zero(self.cancer)),
            ("macrophages", unless_zero(self.macrophages)),
        ]
    }
}

/// Prints text such as ` (2 cancer)`, to follow the count of live neighbours. Prints nothing in plain
/// Life.
impl fmt::Display for MutantCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cancer > 0 {
            write!(f, " ({} cancer)", self.cancer)?;
        }
        if self.macrophages > 0 {
            write!(f, " ({} macrophage)", self.macrophages)?;
        }
        Ok(())
    }
}
