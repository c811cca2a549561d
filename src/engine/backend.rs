//! What every engine does.

use super::Board;
use crate::life::{Grid, Tally};
use crate::runtime::Error;

pub(crate) trait Backend: Send {
    /// Runs `generation` and perhaps more, `most` in all. Returns how many it ran.
    /// After an error, `grid` is still the board from before the call.
    fn advance(&mut self, generation: u64, most: u64) -> Result<u64, Error>;

    /// Runs only the count phase, and returns what each cell received; the next `advance` commits.
    /// `None` on an engine without phases.
    fn count(&mut self) -> Result<Option<Vec<Tally>>, Error> {
        Ok(None)
    }

    fn grid(&self) -> Grid;

    fn board(&self) -> Board {
        Board::Cells(self.grid())
    }

    /// Every board that the last `advance` made, in order, if it kept them. Otherwise, its last.
    fn latest_boards(&self) -> Vec<Grid> {
        vec![self.grid()]
    }

    /// Makes `grid` board number `generation`. It has the size of the board that it replaces.
    fn load(&mut self, grid: Grid, generation: u64) -> Result<(), Error>;

    /// The threads that compute cells.
    fn threads(&self) -> usize;

    /// The protocol messages received so far, on an engine that has them.
    fn messages(&self) -> Option<u64> {
        None
    }
}
