//! Lamport clocks.

/// One actor's Lamport clock. It does not tick in a run with no tracing and no jitter.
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
