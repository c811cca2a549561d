//! The `sequential` engine: one thread, and the reference code.

use std::sync::Arc;

use super::{Backend, Error, Tap};
use crate::life::{Grid, World, step};

pub(super) struct Sequential {
    board: Grid,
    world: World,
    tap: Arc<Tap>,
}

impl Sequential {
    pub fn new(board: Grid, world: World, tap: Arc<Tap>) -> Sequential {
        Sequential { board, world, tap }
    }
}

impl Backend for Sequential {
    fn advance(&mut self, generation: u64, _most: u64) -> Result<u64, Error> {
        self.board = self.tap.timed(generation, || {
            step::next_board(&self.board, &self.world, generation)
        });
        Ok(1)
    }

    fn grid(&self) -> Grid {
        self.board.clone()
    }

    fn load(&mut self, grid: Grid, _generation: u64) -> Result<(), Error> {
        self.board = grid;
        Ok(())
    }

    fn threads(&self) -> usize {
        1
    }
}
