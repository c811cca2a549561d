//! A new soup whenever the last one has settled.

use crate::life::Grid;
use crate::life::chance::{Chance, Purpose, hash, soup};

/// Ash has a short period, and is noticed within twice this many generations.
const SHORT_WINDOW: u64 = 16;

pub(super) struct Soups {
    density: Chance,
    seed: u64,
    pub reseeds: u64,
    /// Two earlier boards, so that memory is flat. The second is kept ever longer, to catch a long period.
    marks: [Option<Grid>; 2],
    age: u64,
}

impl Soups {
    pub fn new(density: Chance, seed: u64) -> Soups {
        Soups {
            density,
            seed,
            reseeds: 0,
            marks: [None, None],
            age: 0,
        }
    }

    /// Is shown every board in turn, and gives the next soup at a repeat.
    pub fn replacement_for(&mut self, board: &Grid) -> Option<Grid> {
        if self.marks.iter().flatten().any(|mark| mark == board) {
            (self.reseeds, self.marks, self.age) = (self.reseeds + 1, [None, None], 0);
            return Some(soup(
                board.size(),
                self.density,
                hash(self.seed, Purpose::NextSoup, self.reseeds, 0),
            ));
        }
        let is_due = [
            self.age.is_multiple_of(SHORT_WINDOW),
            self.age.is_power_of_two(),
        ];
        for (mark, _) in self
            .marks
            .iter_mut()
            .zip(is_due)
            .filter(|&(_, is_due)| is_due)
        {
            *mark = Some(board.clone());
        }
        self.age += 1;
        None
    }
}
