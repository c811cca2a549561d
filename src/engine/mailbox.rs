//! How a message travels, and how a thread waits for one.
//!
//! Going to sleep and being woken costs far more than a message does. With hundreds of threads for each
//! core, the next message has usually come by the time that the others have had their turn. So a thread
//! first yields its turn a few times, and only then sleeps. Idle threads use no CPU.

use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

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
