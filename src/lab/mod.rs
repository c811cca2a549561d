//! Labs that break the protocol on purpose, on the real cell, under a seeded scheduler on one thread.
//!
//! `network` holds the actors and their inboxes, `scheduler` decides who goes next, and each file in
//! `scenario` injects one fault and works out from the run what it did.

mod coordinator;
#[cfg(test)]
mod model_check;
mod network;
mod report;
mod scenario;
mod scheduler;

pub(crate) use report::{Picture, Report};
pub(crate) use scenario::{LABS, Lab};

use crate::life::{Grid, World, step};

/// What a lab is run on.
#[derive(Clone)]
pub(crate) struct Experiment {
    pub board: Grid,
    pub world: World,
    /// The number of `board`.
    pub first: u64,
    /// At least one.
    pub generations: u64,
    pub seed: u64,
    /// For `small-mailbox`.
    pub capacity: usize,
    pub tap: Option<crate::observe::TraceFilter>,
}

impl Experiment {
    /// What each generation should give, in order.
    fn right_boards(&self) -> Vec<Grid> {
        let boards = (self.first + 1..=self.first + self.generations).scan(
            self.board.clone(),
            |board, generation| {
                *board = step::next_board(board, &self.world, generation);
                Some(board.clone())
            },
        );
        boards.collect()
    }

    /// Board `number`, as it should be.
    fn right_board(&self, number: u64) -> Grid {
        step::later_board(&self.board, &self.world, self.first, number)
    }
}
