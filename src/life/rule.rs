//! The rule: what becomes of a cell, given how many of its neighbours live.

use super::{Counts, State};

/// Conway's four rules.
fn conway(cell: State, live_neighbours: u8) -> Fate {
    if cell.is_alive() {
        match live_neighbours {
            0 | 1 => Fate::Dies,     // 1. underpopulation
            2 | 3 => Fate::Survives, // 2. survival
            _ => Fate::Dies,         // 3. overpopulation
        }
    } else {
        match live_neighbours {
            3 => Fate::Born, // 4. reproduction
            _ => Fate::StaysDead,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// These give each fate its name in a trace.
#[derive(strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Fate {
    Born,
    Survives,
    Dies,
    #[strum(serialize = "stays dead")]
    StaysDead,
}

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
    pub(crate) birth: Counts,
    pub(crate) survival: Counts,
}

impl Rule {
    /// `B3/S23`: born with three neighbours, surviving with two or three.
    pub const CONWAY: Rule = Rule {
        birth: Counts::of(&[3]),
        survival: Counts::of(&[2, 3]),
    };

    pub(crate) fn apply(self, cell: State, live_neighbours: u8) -> Fate {
        if self == Rule::CONWAY {
            conway(cell, live_neighbours)
        } else {
            self.look_up(cell, live_neighbours)
        }
    }

    /// Other rules are the same idea with other numbers.
    fn look_up(self, cell: State, live_neighbours: u8) -> Fate {
        match cell.is_alive() {
            true if self.survival.contains(live_neighbours) => Fate::Survives,
            true => Fate::Dies,
            false if self.birth.contains(live_neighbours) => Fate::Born,
            false => Fate::StaysDead,
        }
    }
}

impl Default for Rule {
    fn default() -> Rule {
        Rule::CONWAY
    }
}
