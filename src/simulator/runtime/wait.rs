//! How a thread waits for a message.
//!
//! Going to sleep and being woken costs far more than a message does. With more threads than cores,
//! the next message has usually come by the time that the others have had their turn. So a thread
//! first yields its turn a few times, and only then sleeps. Idle threads use no CPU.

use super::contention::Contention;
use super::limits;
use super::sync::{self, Receiver, Sender};

/// A cell yields only a few times, since each yield lets hundreds of other cells run.
const CELL_YIELDS: u32 = 16;
/// A worker may have a core to itself, and then a yield returns at once.
const WORKER_YIELDS: u32 = 200;
/// This many spins take several microseconds, which lets a partner on another core finish its step.
const PARTNER_SPINS: u32 = 300;

/// The kind of thread that waits, which decides how it waits.
#[derive(Clone, Copy)]
pub(crate) enum Waiter {
    /// One of hundreds of threads for each core.
    Cell,
    /// One of about as many threads as cores, such as a worker or the coordinator.
    Worker,
    /// A worker that waits for another which is doing the same work at the same time.
    Partner,
    /// One of far more workers than cores. It sleeps at once.
    Crowded,
}

impl Waiter {
    /// Returns how a worker should wait, among that many. If thousands of workers yielded, a worker
    /// with work to do would wait behind them all.
    pub fn one_of(workers: usize) -> Waiter {
        match workers <= 4 * limits::cores() {
            true => Waiter::Worker,
            false => Waiter::Crowded,
        }
    }

    /// `None` once every sender is gone.
    pub fn receive<T>(self, inbox: &Receiver<T>) -> Option<T> {
        self.poll(inbox).or_else(|| match self {
            Waiter::Cell => inbox.recv().ok(),
            Waiter::Worker | Waiter::Partner | Waiter::Crowded => sync::sleep_on(inbox),
        })
    }

    /// Waits for a moment, without sleeping.
    pub(super) fn poll<T>(self, inbox: &Receiver<T>) -> Option<T> {
        match self {
            Waiter::Cell => try_between(inbox, CELL_YIELDS, sync::yield_now),
            // The awaited thread may need this same core, so a worker never spins.
            Waiter::Worker => yield_unless_contended(inbox, 0),
            Waiter::Partner => yield_unless_contended(inbox, PARTNER_SPINS),
            Waiter::Crowded => None,
        }
    }
}

/// Yields a few times while it waits for a message. If another program wants the core, spins `spins`
/// times instead.
fn yield_unless_contended<T>(inbox: &Receiver<T>, spins: u32) -> Option<T> {
    if let Ok(message) = inbox.try_recv() {
        return Some(message);
    }
    let began = sync::now();
    if Contention::is_expected(began) {
        return try_between(inbox, spins, std::hint::spin_loop);
    }
    let message = try_between(inbox, WORKER_YIELDS, sync::yield_now);
    Contention::learn(began, sync::now());
    message
}

fn try_between<T>(inbox: &Receiver<T>, pauses: u32, pause: impl Fn()) -> Option<T> {
    for _ in (0..pauses).take(sync::MOST_POLLS as usize) {
        if let Ok(message) = inbox.try_recv() {
            return Some(message);
        }
        pause();
    }
    None
}

pub(crate) fn send<T>(inbox: &Sender<T>, message: T) {
    // This fails only if the receiver has stopped or died, and a thread reports its own death.
    let _ = inbox.send(message);
}
