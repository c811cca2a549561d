//! The game of Life that a program is run on.

use crate::life::{Grid, Size, World, step};

pub(crate) struct LabGame {
    pub world: World,
    /// The generation number of the starting board.
    pub first: u64,
    /// The starting board, and then the correct board after each generation.
    pub boards: Vec<Grid>,
}

impl LabGame {
    pub fn new(start: &Grid, world: World, first: u64, generations: u64) -> LabGame {
        let mut boards = vec![start.clone()];
        for generation in first + 1..=first + generations {
            let before = &boards[boards.len() - 1];
            boards.push(step::next_board(before, &world, generation));
        }
        LabGame {
            world,
            first,
            boards,
        }
    }

    pub fn size(&self) -> Size {
        self.boards[0].size()
    }

    pub fn generations(&self) -> usize {
        self.boards.len() - 1
    }

    pub fn last_board(&self) -> &Grid {
        &self.boards[self.generations()]
    }

    /// Returns the generation number of the board that pass `g` of a loop makes, counting passes from 0.
    pub fn number(&self, g: usize) -> u64 {
        self.first + g as u64 + 1
    }
}
