//! How many generations to order at a time.

use std::time::{Duration, Instant};

use crate::engine::{Engine, Simulation};
use crate::runtime::Error;

/// Short enough for Ctrl-C to feel prompt.
const LONGEST_ORDER: Duration = Duration::from_millis(25);

pub struct Pace {
    generations: u64,
}

impl Pace {
    pub fn new() -> Pace {
        Pace { generations: 1 }
    }

    /// Runs from one generation to `most`. Only `bands` gains from long orders.
    pub fn advance(&mut self, life: &mut Simulation, most: u64) -> Result<(), Error> {
        if life.engine() != Engine::Bands {
            return life.advance(1);
        }
        let asked = self.generations.min(most);
        let began = Instant::now();
        life.advance(asked)?;
        if began.elapsed() < LONGEST_ORDER {
            self.generations = self.generations.max(2 * asked);
        } else {
            self.generations = asked.div_ceil(2);
        }
        Ok(())
    }
}
