//! How a thread waits for a message.
//!
//! Going to sleep and being woken costs far more than a message does. With hundreds of threads for
//! each core, the next message has usually come by the time that the others have had their turn.
//! So a thread first yields its turn a few times, and only then sleeps. Idle threads use no CPU.

use super::sync::{self, Receiver, Sender};

/// Who is waiting.
#[derive(Clone, Copy)]
pub(crate) enum Waiter {
    /// One of hundreds of threads for each core.
    Cell,
    /// A thread that may have a core to itself, as a worker or the coordinator does.
    Worker,
}

impl Waiter {
    /// `None` once every sender is gone.
    pub fn receive<T>(self, inbox: &Receiver<T>) -> Option<T> {
        self.poll(inbox).or_else(|| inbox.recv().ok())
    }

    /// Waits for a moment, without sleeping.
    pub(super) fn poll<T>(self, inbox: &Receiver<T>) -> Option<T> {
        let yields = match self {
            Waiter::Cell => 16,
            Waiter::Worker => 200,
        };
        for _ in (0..yields).take(sync::MOST_POLLS as usize) {
            if let Ok(message) = inbox.try_recv() {
                return Some(message);
            }
            sync::yield_now();
        }
        None
    }
}

pub(crate) fn send<T>(inbox: &Sender<T>, message: T) {
    // This fails only if the receiver has stopped or died, and a thread reports its own death.
    let _ = inbox.send(message);
}
