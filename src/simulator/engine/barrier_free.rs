//! The `barrier-free` engine: a thread for each cell, as in `actors`, but a cell waits only for its
//! neighbours. The coordinator orders many generations at once, and hears nothing until the end.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crossbeam_utils::CachePadded;

use super::backend::{Backend, OrderLength};
use crate::life::{Grid, World};
use crate::simulator::observe::{Actor, MessageTap};
use crate::simulator::protocol::free::{FreeCell, FreeCoordinator, FreeLetter};
use crate::simulator::protocol::{Address, CellId};
use crate::simulator::runtime::{CellMailbox, CellThreads, CoordinatorMailbox, Error, Supervision};

/// A cell keeps its state for each generation of an order, so an order has a limit.
const LONGEST_ORDER: u64 = 1024;
/// The size of the first order, as cells times generations.
const FIRST_ORDER_WORK: u64 = 25_600;

/// The whole life of a cell's thread.
fn run_cell(
    mut cell: FreeCell,
    mut mailbox: CellMailbox<FreeLetter>,
    progress: &AtomicU64,
) -> Result<(), Error> {
    let mut outbox = Vec::new();
    while let Some(letter) = mailbox.receive() {
        cell.handle(letter, &mut outbox)?;
        if let Some(generation) = outbox.last().map(|reply| reply.generation) {
            mailbox.send_all(&mut outbox);
            progress.store(generation, Relaxed);
        }
    }
    Ok(())
}

pub(super) struct BarrierFree {
    board: Grid,
    mailbox: CoordinatorMailbox<FreeLetter>,
    /// For each cell, the last generation whose state it has sent. Only a stall's report reads it.
    progress: Arc<[CachePadded<AtomicU64>]>,
    tap: Arc<MessageTap>,
}

impl BarrierFree {
    pub fn spawn(board: Grid, world: &World, supervision: &Supervision) -> Result<Self, Error> {
        let cells = board.size().cells();
        let progress: Arc<[CachePadded<AtomicU64>]> =
            (0..cells).map(|_| CachePadded::default()).collect();
        let mut threads = CellThreads::new(cells, supervision);
        for number in 0..cells {
            let id = CellId::new(number);
            let cell = FreeCell::new(id, &board, world);
            let progress = progress.clone();
            threads.spawn(id, move |mailbox| {
                run_cell(cell, mailbox, &progress[number])
            })?;
        }
        Ok(BarrierFree {
            board,
            mailbox: CoordinatorMailbox::new(threads, supervision.tap.clone()),
            progress,
            tap: supervision.tap.clone(),
        })
    }

    /// Orders the generations from `first` to `last`, and waits for every cell's answer.
    fn run_order(&mut self, first: u64, last: u64) -> Result<Vec<Grid>, Error> {
        for progress in self.progress.iter() {
            progress.store(first - 1, Relaxed);
        }
        let mut orders = Vec::new();
        let mut coordinator = FreeCoordinator::order(&self.board, first, last, &mut orders);
        self.mailbox.send_orders(&orders);
        while !coordinator.barrier().is_open() {
            match self.mailbox.receive() {
                Ok(answer) => coordinator.handle(answer)?,
                Err(error) => return Err(self.name_the_slowest(error, &coordinator)),
            }
        }
        Ok(coordinator.boards().to_vec())
    }

    /// In a stall no cell can finish, so this names the cells that are furthest behind. The cause is
    /// among them.
    fn name_the_slowest(&self, error: Error, coordinator: &FreeCoordinator) -> Error {
        let unfinished = || coordinator.barrier().waiting_for();
        let reached = |cell: usize| self.progress[cell].load(Relaxed);
        let least = unfinished().map(reached).min().unwrap_or(0);
        let slowest = unfinished().filter(|&cell| reached(cell) == least);
        let names = slowest.map(|cell| Actor::at(Address::cell(cell), self.board.size()));
        error.naming_the_silent(least.saturating_add(1), "count", names)
    }
}

impl Backend for BarrierFree {
    fn advance(&mut self, first: u64, most: u64) -> Result<u64, Error> {
        Ok(self.advance_showing_each(first, most)?.len() as u64)
    }

    fn advance_showing_each(&mut self, first: u64, most: u64) -> Result<Vec<Grid>, Error> {
        let tap = self.tap.clone();
        let tracer = &tap.tracer;
        let last = first + (tracer.alike_from(first, most.min(LONGEST_ORDER)) - 1);

        tracer.starts_from(&mut self.mailbox.clock, first, &self.board);
        let text = format!("order: generations {first} to {last}");
        tracer.note(&mut self.mailbox.clock, first, text);
        let boards = self.run_order(first, last)?;
        self.board = boards[boards.len() - 1].clone();
        tracer.collected(&mut self.mailbox.clock, last, &self.board);
        Ok(boards)
    }

    /// The cells need some fifty generations to get out of step.
    fn order_length(&self) -> OrderLength {
        OrderLength {
            first: (FIRST_ORDER_WORK / self.board.size().cells() as u64).clamp(4, 64),
            grows_until: Some(Duration::from_millis(150)),
        }
    }

    fn grid(&self) -> Grid {
        self.board.clone()
    }

    /// The next order tells each cell its state.
    fn load(&mut self, grid: Grid, _generation: u64) -> Result<(), Error> {
        self.board = grid;
        Ok(())
    }

    fn threads(&self) -> usize {
        self.mailbox.threads()
    }

    fn messages(&self) -> Option<u64> {
        Some(self.mailbox.messages_received())
    }
}
