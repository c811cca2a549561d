//! What a cell learns in a generation, and what comes of it.

use std::fmt;

use super::mutants::{Exception, MutantCounts};
use super::{Fate, Named, State};
use crate::words::plural;

/// What a cell knows of its neighbours.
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

/// Such as `3 live neighbours`.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let live = plural(self.live.into(), "live neighbour");
        write!(f, "{live}{}", self.mutants)
    }
}

/// What a generation made of a cell, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Verdict {
    pub was: State,
    pub tally: Tally,
    pub state: State,
    pub reason: Reason,
}

impl Verdict {
    pub fn new(was: State, tally: Tally, fate: Fate) -> Verdict {
        Verdict {
            was,
            tally,
            state: State::from_alive(fate.lives()),
            reason: Reason::Rule(fate),
        }
    }
}

impl Fate {
    pub fn lives(self) -> bool {
        matches!(self, Fate::Born | Fate::Survives)
    }
}

/// Why a cell has its new state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reason {
    Rule(Fate),
    Exception(Exception),
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Reason::Rule(fate) => fate.name(),
            Reason::Exception(exception) => exception.name(),
        }
    }

    pub fn from_name(name: &str) -> Option<Reason> {
        let by_rule = Fate::from_name(name).map(Reason::Rule);
        by_rule.or(Exception::from_name(name).map(Reason::Exception))
    }
}
