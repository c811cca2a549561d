//! How a message travels, and how a thread waits for one.
//!
//! Going to sleep and being woken costs far more than a message does. With hundreds of threads for each
//! core, the next message has usually come by the time that the others have had their turn. So a thread
//! first yields its turn a few times, and only then sleeps. Idle threads use no CPU.

use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use crossbeam_utils::sync::{Parker, Unparker};

/// For a cell, one yield lets hundreds of others run.
pub(super) const CELL_YIELDS: u32 = 16;
/// A worker or the coordinator may have a core to itself, and then a yield returns at once.
pub(super) const WORKER_YIELDS: u32 = 200;

pub(super) fn send<T>(inbox: &Sender<T>, message: T) {
    // This fails only if the receiver has stopped or died, and a death is reported by its own thread.
    let _ = inbox.send(message);
}

/// `None` once every sender is gone.
pub(super) fn receive<T>(inbox: &Receiver<T>, yields: u32) -> Option<T> {
    poll(inbox, yields).or_else(|| inbox.recv().ok())
}

/// `None` if nothing came in time.
pub(super) fn receive_within<T>(inbox: &Receiver<T>, yields: u32, patience: Duration) -> Option<T> {
    poll(inbox, yields).or_else(|| inbox.recv_timeout(patience).ok())
}

fn poll<T>(inbox: &Receiver<T>, yields: u32) -> Option<T> {
    for _ in 0..yields {
        if let Ok(message) = inbox.try_recv() {
            return Some(message);
        }
        thread::yield_now();
    }
    None
}

/// Wakes a thread when a whole batch is in its inbox, and not for each message.
///
/// A coordinator that yields like a cell has to wait its turn behind hundreds of them, at both barriers.
/// One that is woken from sleep goes to the front.
#[derive(Clone)]
pub(super) struct Bell {
    unparker: Unparker,
    batch: usize,
}

/// The end of a [`Bell`] that is waited at.
pub(super) struct Sleeper {
    parker: Parker,
    batch: usize,
}

impl Bell {
    /// Call this after each send.
    pub fn ring_if_complete<T>(&self, inbox: &Sender<T>) {
        if inbox.len() >= self.batch {
            self.unparker.unpark();
        }
    }
}

impl Sleeper {
    pub fn new(batch: usize) -> (Sleeper, Bell) {
        let parker = Parker::new();
        let bell = Bell {
            unparker: parker.unparker().clone(),
            batch,
        };
        (Sleeper { parker, batch }, bell)
    }

    /// Takes nothing out. It gives up soon, so that a batch which never completes is no new way to hang.
    pub fn sleep_until_complete<T>(&self, inbox: &Receiver<T>) {
        let deadline = Instant::now() + Duration::from_millis(50);
        while inbox.len() < self.batch && Instant::now() < deadline {
            self.parker.park_deadline(deadline);
        }
    }
}
