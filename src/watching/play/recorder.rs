//! Collects the events of a running engine.

use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::simulator::observe::{Event, Listener, TracePause, TraceSetup};

#[derive(Default)]
pub(super) struct EventRecorder {
    /// The lock puts the events of all threads in one order.
    events: Mutex<Vec<Event>>,
    pause: TracePause,
}

impl Listener for EventRecorder {
    fn on_event(&self, event: &Event) {
        self.events().push(event.clone());
    }
}

impl EventRecorder {
    /// Returns the `TraceSetup` that makes an engine send its events to this recorder. The engine
    /// sends events only during `record`.
    pub fn setup(self: &Arc<Self>) -> TraceSetup {
        self.pause.set(true);
        TraceSetup {
            listeners: vec![self.clone()],
            pause: self.pause.clone(),
            ..TraceSetup::default()
        }
    }

    /// Runs `work`, and returns its result with the events that it caused. `work` must run whole
    /// generations.
    pub fn record<T>(&self, most_events: usize, work: impl FnOnce() -> T) -> (T, Vec<Event>) {
        // Reserve the space on this thread. If the list grew on the cells' threads, each thread's
        // allocator would keep the memory of an old copy.
        self.events().reserve(most_events);
        self.pause.set(false);
        let result = work();
        self.pause.set(true);
        (result, mem::take(&mut self.events()))
    }

    fn events(&self) -> MutexGuard<'_, Vec<Event>> {
        self.events.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
