//! A new soup whenever the last one has settled.

use crate::life::Grid;
use crate::life::chance::{Chance, Purpose, hash, soup};
use crate::life::cycle::CycleFinder;

/// What a soup settles into nearly always has a shorter period.
const SHORT_PERIOD: u64 = 16;

pub(crate) struct Soups {
    density: Chance,
    seed: u64,
    pub reseeds: u64,
    /// Notices the usual ending promptly.
    short_cycles: CycleFinder<Grid>,
    any_cycle: CycleFinder<Grid>,
}

impl Soups {
    pub fn new(density: Chance, seed: u64) -> Soups {
        Soups {
            density,
            seed,
            reseeds: 0,
            short_cycles: CycleFinder::for_periods_up_to(SHORT_PERIOD),
            any_cycle: CycleFinder::new(),
        }
    }

    /// Is shown every board in turn, and gives the next soup at a repeat.
    pub fn replacement_for(&mut self, board: &Grid) -> Option<Grid> {
        let short_period = self.short_cycles.observe(board);
        let any_period = self.any_cycle.observe(board);
        if short_period.is_none() && any_period.is_none() {
            return None;
        }
        *self = Soups {
            reseeds: self.reseeds + 1,
            ..Soups::new(self.density, self.seed)
        };
        let seed = hash(self.seed, Purpose::NextSoup, self.reseeds, 0);
        Some(soup(board.size(), self.density, seed))
    }
}
