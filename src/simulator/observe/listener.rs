//! Listeners, which are handed the events of a run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Event, TraceFilter};

/// A view or an export of the events, such as a trace file.
pub(crate) trait Listener: Send + Sync {
    /// Runs on the thread that the event happened to, so many calls can overlap.
    fn on_event(&self, event: &Event);
}

/// The filter and the listeners of a trace. The events also go to the `tracing` subscriber, if there
/// is one.
#[derive(Clone, Default)]
pub(crate) struct TraceSetup {
    pub filter: TraceFilter,
    pub listeners: Vec<Arc<dyn Listener>>,
    pub pause: TracePause,
}

/// Turns tracing off and on while the threads live on. A paused run is as fast as an untraced one.
#[derive(Clone, Default)]
pub(crate) struct TracePause(Arc<AtomicBool>);

impl TracePause {
    /// Call this between generations. The next order's channel then makes it visible to each cell.
    #[cfg(feature = "cli")]
    pub fn set(&self, is_paused: bool) {
        self.0.store(is_paused, Relaxed);
    }

    pub(super) fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}
