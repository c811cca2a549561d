//! How many generations to order at a time.

use std::time::{Duration, Instant};

use crate::simulator::engine::Simulation;
use crate::simulator::runtime::Error;

pub(crate) struct Pace {
    generations: u64,
    grows_until: Option<Duration>,
}

impl Pace {
    pub fn new(life: &Simulation) -> Pace {
        let length = life.order_length();
        Pace {
            generations: length.first,
            grows_until: length.grows_until,
        }
    }

    /// Runs at least one generation, and at most `most`.
    pub fn advance(&mut self, life: &mut Simulation, most: u64) -> Result<(), Error> {
        let Some(long_enough) = self.grows_until.filter(|_| most > 1) else {
            return life.advance(1);
        };
        let asked = self.generations.min(most);
        let began = Instant::now();
        life.advance(asked)?;
        if began.elapsed() < long_enough {
            self.generations = self.generations.max(2 * asked);
        } else {
            self.generations = asked.div_ceil(2);
        }
        Ok(())
    }
}
