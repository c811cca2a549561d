//! A picker that chooses a random ready actor for every step, with no time slices.

use super::{Pick, Picker, System};
use crate::life::chance::Dice;

pub(crate) struct Lottery {
    dice: Dice,
    now: u64,
}

impl Lottery {
    pub fn new(seed: u64) -> Lottery {
        let dice = Dice::new(seed);
        Lottery { dice, now: 0 }
    }
}

impl<S: System> Picker<S> for Lottery {
    fn pick(&mut self, system: &S) -> Option<Pick> {
        let candidates = system.ready().count();
        let actor = system.ready().nth(self.dice.below(candidates.max(1)))?;
        self.now += 1;
        Some(Pick {
            actor,
            time: self.now,
        })
    }
}
