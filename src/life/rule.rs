//! The rule: what becomes of a cell, given how many of its neighbours live.

/// The neighbour counts at which a dead cell is born and a live cell survives.
///
/// ```
/// use threadlife::Rule;
///
/// assert_eq!("23/3".parse::<Rule>()?, Rule::CONWAY);
/// assert_eq!("b36s23".parse::<Rule>()?.to_string(), "B36/S23");
/// # Ok::<(), threadlife::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit `n` is set if a dead cell with `n` live neighbours is born.
    pub(super) birth: u16,
    /// Bit `n` is set if a live cell with `n` live neighbours survives.
    pub(super) survival: u16,
}

impl Rule {
    /// Conway's rule, `B3/S23`: born with three neighbours, surviving with two or three.
    pub const CONWAY: Rule = Rule {
        birth: 1 << 3,
        survival: 1 << 2 | 1 << 3,
    };

    pub(crate) fn apply(self, alive: bool, live_neighbours: u8) -> Reason {
        let counts = if alive { self.survival } else { self.birth };
        let lives = counts & (1 << live_neighbours) != 0;
        match (alive, lives) {
            (false, true) => Reason::Born,
            (false, false) => Reason::StaysDead,
            (true, true) => Reason::Survives,
            (true, false) => Reason::Dies,
        }
    }

    pub(crate) fn lives(self, alive: bool, live_neighbours: u8) -> bool {
        matches!(
            self.apply(alive, live_neighbours),
            Reason::Born | Reason::Survives
        )
    }
}

impl Default for Rule {
    fn default() -> Rule {
        Rule::CONWAY
    }
}

/// Why a cell has its new state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reason {
    Born,
    StaysDead,
    Survives,
    Dies,
    // The rest happen only among mutants: see `laws.rs`.
    Feeds,
    Starves,
    Eaten,
    Persists,
    Infected,
    Mutates,
}

impl Reason {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Reason::Born => "born",
            Reason::StaysDead => "stays dead",
            Reason::Survives => "survives",
            Reason::Dies => "dies",
            Reason::Feeds => "feeds",
            Reason::Starves => "starves",
            Reason::Eaten => "eaten",
            Reason::Persists => "persists",
            Reason::Infected => "infected",
            Reason::Mutates => "mutates",
        }
    }
}
