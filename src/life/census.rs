//! The numbers of living cells, births and deaths on a board.

use super::Grid;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Census {
    pub population: usize,
    /// Births and deaths are counted since the previous board.
    pub births: usize,
    pub deaths: usize,
}

impl Census {
    pub fn of(board: &Grid, before: &Grid) -> Census {
        let mut census = Census::default();
        for (was, is) in before.cells().iter().zip(board.cells()) {
            census.population += usize::from(is.is_alive());
            census.births += usize::from(is.is_alive() && !was.is_alive());
            census.deaths += usize::from(was.is_alive() && !is.is_alive());
        }
        census
    }
}
