//! The `actors` engine's wiring: one OS thread and one inbox for each cell.

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::crew::{Crew, Reports};
use super::driver::Post;
use super::{Clock, Envelope, Error, Tap, mailbox};
use crate::life::{Grid, World};
use crate::protocol::{Address, Cell, CellId, INBOX_CAPACITY, Letter};

enum Mail {
    Letter(Envelope),
    /// Cells hold each other's senders, so no inbox ever disconnects. They must be told to stop.
    Stop,
}

/// The life of a cell's thread.
fn run_cell(
    mut cell: Cell,
    inbox: &Receiver<Mail>,
    inboxes: &[Sender<Mail>],
    coordinator: &Reports<Envelope>,
    tap: &Tap,
) -> Result<(), Error> {
    let mut clock = Clock::default();
    let mut outbox = Vec::new();
    while let Some(Mail::Letter(envelope)) = mailbox::receive(inbox, mailbox::CELL_YIELDS) {
        let letter = tap.received(&mut clock, envelope);
        let send = |reply: Letter| {
            let envelope = tap.sending(&mut clock, reply);
            match reply.to {
                Address::Cell(id) => mailbox::send(&inboxes[id.index()], Mail::Letter(envelope)),
                Address::Coordinator => coordinator.send(envelope),
            }
        };
        cell.handle(letter, &mut outbox)
            .map_err(|error| Error::protocol(&tap.name(letter.to), error))?;
        outbox.drain(..).for_each(send);
    }
    Ok(())
}

pub(super) struct Actors {
    /// By cell.
    inboxes: Arc<[Sender<Mail>]>,
    crew: Crew<Envelope>,
}

impl Actors {
    pub fn spawn(board: &Grid, world: &World, tap: &Arc<Tap>) -> Result<Actors, Error> {
        let cells = board.size().cells();
        let (senders, receivers): (Vec<_>, Vec<_>) =
            (0..cells).map(|_| bounded(INBOX_CAPACITY)).unzip();
        // Built before the first spawn, so that a failure half way drops it, which stops the others.
        let mut actors = Actors {
            inboxes: senders.into(),
            crew: Crew::new(cells, tap.clone()),
        };

        for (id, inbox) in (0..).map(CellId::new).zip(receivers) {
            let cell = Cell::new(id, board, world);
            let (inboxes, tap) = (actors.inboxes.clone(), tap.clone());
            let name = tap.name(Address::Cell(id));
            actors.crew.spawn(&name, move |coordinator| {
                run_cell(cell, &inbox, &inboxes, coordinator, &tap)
            })?;
        }
        Ok(actors)
    }
}

impl Post for Actors {
    fn send(&mut self, order: Envelope) {
        mailbox::send(&self.inboxes[order.recipient()], Mail::Letter(order));
    }

    fn rest(&mut self) {
        self.crew.sleep_until_all_report();
    }

    fn receive(&mut self) -> Result<Option<Envelope>, Error> {
        self.crew.next_report()
    }

    fn threads(&self) -> usize {
        self.inboxes.len()
    }
}

impl Drop for Actors {
    /// The crew is dropped next, which joins the threads.
    fn drop(&mut self) {
        for inbox in self.inboxes.iter() {
            mailbox::send(inbox, Mail::Stop);
        }
    }
}
