//! What is recorded of one generation.

use crate::life::Grid;

#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub generation: u64,
    pub population: usize,
    /// Since the board just before this one.
    pub births: usize,
    pub deaths: usize,
    pub seconds: f64,
    pub rss_bytes: Option<u64>,
}

impl Sample {
    /// With no time or memory yet.
    pub fn of(generation: u64, before: &Grid, board: &Grid) -> Sample {
        let mut sample = Sample {
            generation,
            ..Sample::default()
        };
        for (was, is) in before.cells().iter().zip(board.cells()) {
            sample.population += usize::from(is.is_alive());
            sample.births += usize::from(is.is_alive() && !was.is_alive());
            sample.deaths += usize::from(was.is_alive() && !is.is_alive());
        }
        sample
    }
}
