//! Finding an endless loop that touches nothing shared, and so never ends its step.

use super::failure::{Cause, Executed};
use super::heap::Heap;
use super::thread::Thread;
use super::turn::ThreadTurn;

/// After this many instructions, we start to check whether a loop has returned to an earlier state.
const WORK_BEFORE_WATCHING: usize = 4_096;

/// A snapshot of all the state that a private loop can depend on.
pub(super) struct Look {
    work: usize,
    thread: Thread,
    heap: Heap,
}

impl ThreadTurn<'_> {
    /// Brent's way to find a cycle: compare with a saved snapshot, and take a new snapshot each time the
    /// count of instructions doubles.
    pub(super) fn watch_loop(&mut self) -> Executed {
        let heap = &self.machine.heap;
        if let Some(look) = self
            .last_look
            .as_ref()
            .filter(|look| look.thread == self.thread)
        {
            self.work += heap.len() / 8;
            if look.heap.values == heap.values {
                return Err(Cause::EndlessLoop);
            }
        }
        if self.work
            > self
                .last_look
                .as_ref()
                .map_or(WORK_BEFORE_WATCHING, |look| 2 * look.work)
        {
            let (work, thread, heap) = (self.work, self.thread.clone(), heap.clone());
            self.last_look = Some(Box::new(Look { work, thread, heap }));
        }
        Ok(())
    }
}
