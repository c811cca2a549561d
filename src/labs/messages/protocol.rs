//! The trait that lets one `Network` run both protocols: with barriers, and barrier-free.

use std::fmt::Debug;
use std::hash::Hash;

use crate::labs::Experiment;
use crate::life::Grid;
use crate::simulator::observe::Mail;
use crate::simulator::protocol::free::{FreeCell, FreeCoordinator, FreeLetter};
use crate::simulator::protocol::{CellId, Phase, ProtocolError, Stage};

/// Implemented by each protocol's coordinator. A protocol without phases keeps the default methods.
pub(in crate::labs) trait Protocol:
    Clone + Debug + Eq + Hash + Send + Sync + 'static
{
    type Cell: Clone + Debug + Eq + Hash + Send + Sync;
    type Letter: Mail;
    const HAS_PHASES: bool;

    /// Makes the coordinator, and puts its first orders, if any, in `outbox`.
    fn start(experiment: &Experiment, outbox: &mut Vec<Self::Letter>) -> Self;

    fn new_cell(id: CellId, experiment: &Experiment) -> Self::Cell;

    fn deliver(
        cell: &mut Self::Cell,
        letter: Self::Letter,
        outbox: &mut Vec<Self::Letter>,
    ) -> Result<(), ProtocolError>;

    /// Returns the number of neighbours' states that `cell` has still to receive.
    fn states_awaited(cell: &Self::Cell) -> usize;

    /// Returns the phase that this answer completes, if any.
    fn take_answer(&mut self, letter: Self::Letter) -> Result<Option<Phase>, ProtocolError>;

    /// Returns the boards for which every cell has reported, in order.
    fn collected(&self) -> &[Grid];

    /// Returns the phase that the coordinator may begin now, if any.
    fn next_phase(&self) -> Option<Stage> {
        None
    }

    fn begin_next_phase(&mut self, _outbox: &mut Vec<Self::Letter>) {}

    fn has_barrier_after(&self, _phase: Phase) -> bool {
        false
    }
}

impl Protocol for FreeCoordinator {
    type Cell = FreeCell;
    type Letter = FreeLetter;
    const HAS_PHASES: bool = false;

    fn start(experiment: &Experiment, outbox: &mut Vec<FreeLetter>) -> Self {
        let (first, until) = (experiment.first + 1, experiment.last());
        FreeCoordinator::order(&experiment.board, first, until, outbox)
    }

    fn new_cell(id: CellId, experiment: &Experiment) -> FreeCell {
        FreeCell::new(id, &experiment.board, &experiment.world)
    }

    fn deliver(
        cell: &mut FreeCell,
        letter: FreeLetter,
        outbox: &mut Vec<FreeLetter>,
    ) -> Result<(), ProtocolError> {
        cell.handle(letter, outbox)
    }

    fn states_awaited(cell: &FreeCell) -> usize {
        cell.waiting_for().len()
    }

    fn take_answer(&mut self, letter: FreeLetter) -> Result<Option<Phase>, ProtocolError> {
        self.handle(letter)?;
        Ok(None)
    }

    fn collected(&self) -> &[Grid] {
        self.boards()
    }
}
