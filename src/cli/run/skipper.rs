//! `--skip-repeats`: once the board repeats, whole periods are jumped and not computed.

use crate::engine::{Board, Simulation};
use crate::life::Watched;
use crate::life::cycle::CycleFinder;
use crate::runtime::Error;

pub struct Skipper {
    finder: CycleFinder<Board>,
    pub period: Option<u64>,
    pub skipped: u64,
}

impl Skipper {
    pub fn new() -> Skipper {
        Skipper {
            finder: CycleFinder::new(),
            period: None,
            skipped: 0,
        }
    }

    /// Call this for every board, until there is a period.
    pub fn observe(&mut self, life: &Simulation) {
        if self.period.is_some() {
            return;
        }
        let board = life.board();
        if board.is_left_to_chance(&life.world()) {
            self.finder = CycleFinder::new();
        } else {
            self.period = self.finder.observe(&board);
        }
    }

    /// Jumps as many whole periods as fit in `most` generations. Says whether any did.
    pub fn jump(&mut self, life: &mut Simulation, most: u64) -> Result<bool, Error> {
        let length = self.period.map_or(0, |period| most - most % period);
        if length > 0 {
            life.load_as(life.grid(), life.generation() + length)?;
            self.skipped += length;
        }
        Ok(length > 0)
    }

    /// Of a run that went that many generations.
    pub fn report(&self, generations: u64) -> String {
        let computed = format!(
            "computed {} of {generations} generations",
            generations - self.skipped
        );
        match self.period {
            Some(period) => format!("{computed}; the board repeats with period {period}"),
            None => format!("{computed}; no repeat was found"),
        }
    }
}
