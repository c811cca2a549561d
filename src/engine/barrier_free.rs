//! The `barrier-free` engine: a thread for each cell, as in `actors`, but a cell waits only for its
//! neighbours. The coordinator orders many generations at once, and hears nothing until the end.

use std::sync::Arc;

use super::backend::Backend;
use crate::life::{Grid, State, World};
use crate::observe::Observer;
use crate::protocol::CellId;
use crate::protocol::free::{self, FreeCell};
use crate::runtime::{Error, FreeMailbox, FreeThreads, Supervision};

/// A cell keeps its state for each generation of an order, so an order has a limit.
const LONGEST_ORDER: u64 = 1024;

/// The whole life of a cell's thread.
fn run_cell(mut cell: FreeCell, mut mailbox: FreeMailbox) -> Result<(), Error> {
    let mut outbox = Vec::new();
    while let Some(letter) = mailbox.receive() {
        cell.handle(letter, &mut outbox)?;
        mailbox.send_all(&mut outbox);
    }
    Ok(())
}

pub(super) struct BarrierFree {
    board: Grid,
    /// By cell: its state after each generation of the last order.
    histories: Vec<Vec<State>>,
    threads: FreeThreads,
    observer: Arc<Observer>,
}

impl BarrierFree {
    pub fn spawn(board: Grid, world: &World, supervision: &Supervision) -> Result<Self, Error> {
        let cells = board.size().cells();
        let mut threads = FreeThreads::new(cells, supervision);
        for number in 0..cells {
            let id = CellId::new(number);
            let cell = FreeCell::new(id, &board, world);
            threads.spawn(id, move |mailbox| run_cell(cell, mailbox))?;
        }
        Ok(BarrierFree {
            board,
            histories: Vec::new(),
            threads,
            observer: supervision.observer.clone(),
        })
    }

    /// The generations of an order are counted from 0 here.
    fn board_after(&self, generation: usize) -> Grid {
        let size = self.board.size();
        Grid::from_fn(size, |at| self.histories[size.index(at)][generation])
    }
}

impl Backend for BarrierFree {
    fn advance(&mut self, first: u64, most: u64) -> Result<u64, Error> {
        let tracer = &self.observer.tracer;
        let count = tracer.alike_from(first, most.min(LONGEST_ORDER));
        let last = first + (count - 1);

        tracer.starts_from(self.threads.clock(), first, &self.board);
        let text = format!("order: generations {first} to {last}");
        tracer.note(self.threads.clock(), first, text);
        let orders = free::orders(&self.board, first, last);
        self.histories = self.threads.carry_out(orders)?;
        self.board = self.board_after(count as usize - 1);
        tracer.collected(self.threads.clock(), last, &self.board);
        Ok(count)
    }

    fn grid(&self) -> Grid {
        self.board.clone()
    }

    fn latest_boards(&self) -> Vec<Grid> {
        let generations = self.histories.first().map_or(0, Vec::len);
        (0..generations).map(|it| self.board_after(it)).collect()
    }

    /// The next order tells each cell its state.
    fn load(&mut self, grid: Grid, _generation: u64) -> Result<(), Error> {
        self.board = grid;
        Ok(())
    }

    fn threads(&self) -> usize {
        self.board.size().cells()
    }

    fn messages(&self) -> Option<u64> {
        Some(self.threads.messages_received())
    }
}
