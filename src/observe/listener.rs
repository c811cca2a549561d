//! Who is handed a run's events.

use std::sync::Arc;

use super::{Event, TraceFilter};

/// A view or an export of the events, such as a trace file.
pub(crate) trait Listener: Send + Sync {
    /// Runs on the thread that the event happened to, so many calls can overlap.
    fn on_event(&self, event: &Event);
}

/// What to trace, and for whom. The events also go to the `tracing` subscriber, if there is one.
#[derive(Clone, Default)]
pub(crate) struct TraceSetup {
    pub filter: TraceFilter,
    pub listeners: Vec<Arc<dyn Listener>>,
}
