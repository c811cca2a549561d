//! How many generations to order at a time.

use std::time::{Duration, Instant};

use crate::engine::{Engine, Simulation};
use crate::runtime::Error;

pub struct Pace {
    generations: u64,
    /// Orders grow until they take this long, which is short enough for Ctrl-C to feel prompt.
    /// `None` on an engine that gains nothing from long ones.
    long_enough: Option<Duration>,
}

impl Pace {
    pub fn new(life: &Simulation) -> Pace {
        let milliseconds = match life.engine() {
            // Between orders the workers sleep, and may wake on one core.
            Engine::Bands | Engine::Rows => Some(100),
            // Its cells need some fifty generations to get out of step.
            Engine::BarrierFree => Some(150),
            _ => None,
        };
        Pace {
            generations: life.usual_order(),
            long_enough: milliseconds.map(Duration::from_millis),
        }
    }

    /// Runs from one generation to `most`.
    pub fn advance(&mut self, life: &mut Simulation, most: u64) -> Result<(), Error> {
        let Some(long_enough) = self.long_enough.filter(|_| most > 1) else {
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
