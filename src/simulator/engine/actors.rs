//! The wiring: one OS thread and one mailbox for each cell.
//!
//! A mailbox is a first-in, first-out channel that anyone can send to, and
//! that only its owner reads. No cell can read another's state. Behind
//! the mailboxes, `runtime/wake_up.rs` shares an atomic count of answers, so
//! that only the last answer of a phase wakes the coordinator.

use crate::life::{Grid, World};
use crate::simulator::protocol::{Cell, CellId, Coordinator, Outbox};
use crate::simulator::runtime::{CellMailbox, CellThreads, CoordinatorMailbox};
use crate::simulator::runtime::{Error, Supervision};

/// The whole life of a cell's thread.
fn run_cell(mut cell: Cell, mut mailbox: CellMailbox) -> Result<(), Error> {
    let mut outbox = Outbox::new();
    // This waits for a letter, and gives `None` when the game is over.
    while let Some(letter) = mailbox.receive() {
        cell.handle(letter, &mut outbox)?;
        mailbox.send_all(&mut outbox);
    }
    Ok(())
}

/// One phase, on the coordinator's thread. Two of these make a generation.
pub(super) fn run_phase(
    coordinator: &mut Coordinator,
    mailbox: &mut CoordinatorMailbox,
    outbox: &mut Outbox,
) -> Result<(), Error> {
    coordinator.begin_next_phase(outbox);
    mailbox.send_all(outbox);

    while !coordinator.barrier().is_open() {
        // If a cell's thread has died, this is an error, and not a long wait.
        let answer = mailbox.receive()?;
        coordinator.handle(answer)?;
    }
    Ok(())
}

/// Starts a thread for each cell. Dropping the result stops and joins them.
pub(super) fn spawn_cells(
    board: &Grid,
    world: &World,
    supervision: &Supervision, // tracing and the watchdog, if they are on
) -> Result<CellThreads, Error> {
    let cells = board.size().cells();
    let mut threads = CellThreads::new(cells, supervision);
    for number in 0..cells {
        let id = CellId::new(number);
        let cell = Cell::new(id, board, world);
        // `move` gives the cell to its thread. No other thread can touch it.
        threads.spawn(id, move |mailbox| run_cell(cell, mailbox))?;
    }
    Ok(threads)
}
