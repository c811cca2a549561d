//! The trait that every engine implements.

use std::time::Duration;

use super::Board;
use crate::life::{Grid, Tally};
use crate::simulator::runtime::Error;

// Only the command line calls some of these. This spares every engine a `cfg` on each.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) trait Backend: Send {
    /// Runs `generation`, and perhaps later ones, up to `most` in all. Returns how many generations it
    /// ran. After an error, `grid` still gives the board from before the call.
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

    /// Replaces the board with `grid`, which has the same size, and numbers it `generation`.
    fn load(&mut self, grid: Grid, generation: u64) -> Result<(), Error>;

    /// Returns the number of threads that compute cells.
    fn threads(&self) -> usize;

    /// Returns `true` if the threads start with the engine, and are joined when the engine is dropped.
    fn keeps_threads(&self) -> bool {
        true
    }

    /// Returns the number of messages received so far, or `None` on an engine without messages.
    fn messages(&self) -> Option<u64> {
        None
    }
}

/// How many generations an engine should be told to run at a time.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct OrderLength {
    /// The length of the first order: long enough to be typical of the engine, but soon done.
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
