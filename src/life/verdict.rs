//! What a cell learns in a generation, and what comes of it.

use super::{Fate, Named, State};

/// What a cell knows of its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tally {
    /// Living neighbours of every kind.
    pub live: u8,
    pub cancer: u8,
    pub macrophages: u8,
}

impl Tally {
    pub fn add(&mut self, neighbour: State) {
        self.live += u8::from(neighbour.is_alive());
        self.cancer += u8::from(neighbour == State::Cancer);
        self.macrophages += u8::from(neighbour == State::Macrophage);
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

/// The rule, or one of the exceptions that mutants make to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reason {
    Rule(Fate),
    Feeds,
    Starves,
    Eaten,
    Persists,
    Infected,
    Mutates,
}

impl Named for Reason {
    const ALL: &[Reason] = &[
        Reason::Rule(Fate::StaysDead),
        Reason::Rule(Fate::Survives),
        Reason::Rule(Fate::Born),
        Reason::Rule(Fate::Dies),
        Reason::Feeds,
        Reason::Starves,
        Reason::Eaten,
        Reason::Persists,
        Reason::Infected,
        Reason::Mutates,
    ];

    fn name(self) -> &'static str {
        match self {
            Reason::Rule(Fate::StaysDead) => "stays dead",
            Reason::Rule(Fate::Survives) => "survives",
            Reason::Rule(Fate::Born) => "born",
            Reason::Rule(Fate::Dies) => "dies",
            Reason::Feeds => "feeds",
            Reason::Starves => "starves",
            Reason::Eaten => "eaten",
            Reason::Persists => "persists",
            Reason::Infected => "infected",
            Reason::Mutates => "mutates",
        }
    }
}
