//! The `sequential` engine: one thread, and the reference code.

use std::sync::Arc;

use super::backend::Backend;
use crate::life::{Grid, World, step};
use crate::simulator::observe::MessageTap;
use crate::simulator::runtime::{Error, Supervision};

pub(super) struct Sequential {
    board: Grid,
    world: World,
    tap: Arc<MessageTap>,
}

impl Sequential {
    pub fn new(board: Grid, world: World, supervision: &Supervision) -> Sequential {
        Sequential {
            board,
            world,
            tap: supervision.tap.clone(),
        }
    }
}

impl Backend for Sequential {
    fn advance(&mut self, generation: u64, _most: u64) -> Result<u64, Error> {
        let compute = || step::next_board(&self.board, &self.world, generation);
        self.board = self.tap.tracer.timed(generation, compute);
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

    fn keeps_threads(&self) -> bool {
        false
    }
}
