//! Lamport clocks, and the envelope in which one travels.

use crate::protocol::Letter;

/// A letter, with its sender's Lamport time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Envelope {
    pub letter: Letter,
    pub sent_at: u64,
}

impl Envelope {
    /// Its time is filled in by the observer.
    pub fn new(letter: Letter) -> Envelope {
        Envelope { letter, sent_at: 0 }
    }
}

/// One actor's Lamport clock. It stands still in a run that no one watches.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clock(u64);

impl Clock {
    /// The time of the actor's next event.
    pub(super) fn tick(&mut self) -> u64 {
        self.0 += 1;
        self.0
    }

    /// The time of a receive, which is later than its send.
    pub(super) fn tick_past(&mut self, sent_at: u64) -> u64 {
        self.0 = self.0.max(sent_at);
        self.tick()
    }
}
