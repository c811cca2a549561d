//! What every engine does.

use std::time::Duration;

use super::Board;
use crate::life::{Grid, Tally};
use crate::simulator::runtime::Error;

pub(crate) trait Backend: Send {
    /// Runs `generation` and perhaps more, `most` in all. Returns how many it ran.
    /// After an error, `grid` is still the board from before the call.
    fn advance(&mut self, generation: u64, most: u64) -> Result<u64, Error>;

    /// Like `advance`, but returns the board after each generation that it ran.
    fn advance_showing_each(&mut self, generation: u64, _most: u64) -> Result<Vec<Grid>, Error> {
        self.advance(generation, 1)?;
        Ok(vec![self.grid()])
    }

    fn order_length(&self) -> OrderLength {
        OrderLength::ONE_GENERATION
    }

    /// Runs only the count phase, and returns what each cell received; the next `advance` commits.
    /// `None` on an engine without phases.
    fn count(&mut self) -> Result<Option<Vec<Tally>>, Error> {
        Ok(None)
    }

    fn grid(&self) -> Grid;

    fn board(&self) -> Board {
        Board::Cells(self.grid())
    }

    /// Makes `grid` board number `generation`. It has the size of the board that it replaces.
    fn load(&mut self, grid: Grid, generation: u64) -> Result<(), Error>;

    /// The threads that compute cells.
    fn threads(&self) -> usize;

    /// Whether those threads are started with the engine, and joined when it is dropped.
    fn keeps_threads(&self) -> bool {
        true
    }

    /// The protocol messages received so far, on an engine that has them.
    fn messages(&self) -> Option<u64> {
        None
    }
}

/// How many generations an engine should be told to run at a time.
#[derive(Clone, Copy)]
pub(crate) struct OrderLength {
    /// Long enough to be typical of the engine, and still soon done.
    pub first: u64,
    /// Orders grow until they take this long, which is short enough for Ctrl-C to feel prompt.
    /// `None` on an engine that gains nothing from long orders.
    pub grows_until: Option<Duration>,
}

impl OrderLength {
    pub const ONE_GENERATION: OrderLength = OrderLength {
        first: 1,
        grows_until: None,
    };

    /// Between orders the workers sleep, and they may all wake on one core. So orders should be few.
    pub const FOR_WORKERS: OrderLength = OrderLength {
        first: 1,
        grows_until: Some(Duration::from_millis(100)),
    };
}
