//! What a lab is run on.

use std::collections::BTreeMap;

use crate::life::{Grid, World, step};
use crate::observe::TraceFilter;

#[derive(Clone)]
pub(crate) struct Experiment {
    pub board: Grid,
    pub world: World,
    /// The number of `board`.
    pub first: u64,
    /// At least one.
    pub generations: u64,
    pub seed: u64,
    /// Those of the lab's own options that were given, by name.
    pub options: BTreeMap<&'static str, usize>,
    /// `None` emits no events.
    pub trace: Option<TraceFilter>,
}

impl Experiment {
    /// What each generation should give, in order.
    pub(super) fn right_boards(&self) -> Vec<Grid> {
        let mut boards: Vec<Grid> = Vec::new();
        for generation in self.first + 1..=self.first + self.generations {
            let before = boards.last().unwrap_or(&self.board);
            boards.push(step::next_board(before, &self.world, generation));
        }
        boards
    }

    /// Board `number`, as it should be.
    pub(super) fn right_board(&self, number: u64) -> Grid {
        step::later_board(&self.board, &self.world, self.first, number)
    }
}
