//! How a message travels, and how a thread waits for one.

use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

static ROUNDS: std::sync::LazyLock<u32> =
    std::sync::LazyLock::new(|| std::env::var("ROUNDS").map_or(8, |s| s.parse().unwrap()));

pub(super) fn send<T>(inbox: &Sender<T>, message: T) {
    // This fails only if the receiver has stopped or died, and a death is reported by its own thread.
    let _ = inbox.send(message);
}

/// `None` once every sender is gone.
pub(super) fn receive<T>(inbox: &Receiver<T>) -> Option<T> {
    poll(inbox).or_else(|| inbox.recv().ok())
}

pub(super) fn receive_within<T>(inbox: &Receiver<T>, patience: Duration) -> Option<T> {
    poll(inbox).or_else(|| inbox.recv_timeout(patience).ok())
}

fn poll<T>(inbox: &Receiver<T>) -> Option<T> {
    for _ in 0..*ROUNDS {
        if let Ok(message) = inbox.try_recv() {
            return Some(message);
        }
        thread::yield_now();
    }
    None
}
