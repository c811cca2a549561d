use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

/// From now on, every thread of the process calls `hook` at each of its events.
pub fn on_every_event(hook: fn()) {
    tracing::subscriber::set_global_default(Hook(hook)).unwrap();
}

struct Hook(fn());

impl Subscriber for Hook {
    fn event(&self, _: &Event<'_>) {
        self.0();
    }

    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, _: &Attributes<'_>) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}
