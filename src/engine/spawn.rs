//! The `spawn` engine, which is the usual assignment: a new thread for each cell in every generation,
//! all reading one shared board.

use std::sync::Arc;

use super::crew::Crew;
use super::{Backend, Error, Tap};
use crate::life::{Grid, State, World, step};
use crate::protocol::Address;

pub(super) struct Spawn {
    board: Arc<Grid>,
    world: World,
    tap: Arc<Tap>,
}

impl Spawn {
    pub fn new(board: Grid, world: World, tap: Arc<Tap>) -> Spawn {
        Spawn {
            board: Arc::new(board),
            world,
            tap,
        }
    }

    fn next_board(&self, generation: u64) -> Result<Grid, Error> {
        let size = self.board.size();
        let name = |cell: usize| self.tap.name(Address::cell(cell));
        let mut crew: Crew<(usize, State)> = Crew::new(size.cells(), self.tap.clone());
        for (cell, at) in size.positions().enumerate() {
            let (board, world, tap) = (self.board.clone(), self.world, self.tap.clone());
            crew.spawn(&name(cell), move |coordinator| {
                tap.disturb(cell..cell + 1, generation, generation);
                let state = step::next_state(&board, at, &world, generation);
                coordinator.send((cell, tap.reported(cell, generation, state)));
                Ok(())
            })?;
        }

        let mut next = Grid::dead(size);
        let mut answered = vec![false; size.cells()];
        for _ in 0..size.cells() {
            let Some((cell, state)) = crew.next_report()? else {
                let silent = (0..size.cells()).filter(|&cell| !answered[cell]);
                return Err(Error::stall(generation, "compute", silent.map(name)));
            };
            (next.cells_mut()[cell], answered[cell]) = (state, true);
        }
        Ok(next)
    }
}

impl Backend for Spawn {
    fn advance(&mut self, generation: u64, _most: u64) -> Result<u64, Error> {
        self.board = Arc::new(self.tap.timed(generation, || self.next_board(generation))?);
        Ok(1)
    }

    fn grid(&self) -> Grid {
        Grid::clone(&self.board)
    }

    fn load(&mut self, grid: Grid, _generation: u64) -> Result<(), Error> {
        self.board = Arc::new(grid);
        Ok(())
    }

    fn threads(&self) -> usize {
        self.board.size().cells()
    }
}
