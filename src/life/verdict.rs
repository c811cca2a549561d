//! A cell's next state, and the reason for that state.

use strum::{IntoStaticStr, VariantArray};

use super::{Fate, Named, State, Tally};

/// The result of one generation for one cell: the old state, the neighbours, the new state and the
/// reason.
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

/// The reason for a cell's new state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reason {
    Rule(Fate),
    Exception(Exception),
}

/// The ways in which a mutant overrules the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Exception {
    Feeds,
    Starves,
    Eaten,
    Persists,
    Infected,
    Mutates,
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Reason::Rule(fate) => fate.name(),
            Reason::Exception(exception) => exception.name(),
        }
    }

    #[cfg(feature = "cli")]
    pub fn from_name(name: &str) -> Option<Reason> {
        let by_rule = Fate::from_name(name).map(Reason::Rule);
        by_rule.or(Exception::from_name(name).map(Reason::Exception))
    }
}
