//! The builder's watchdog. One test, since it takes the process's `tracing` subscriber.

#[path = "common/watchdog.rs"]
mod watchdog;

use std::thread;
use std::time::Duration;

use threadlife::{ErrorKind, Grid, Simulation};
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

/// Never returns to one cell's thread.
struct Trap;

impl Subscriber for Trap {
    fn event(&self, _: &Event<'_>) {
        while thread::current().name() == Some("cell-0-0") {
            thread::park();
        }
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

#[test]
fn a_stuck_thread_is_a_stall_and_is_not_waited_for() {
    tracing::subscriber::set_global_default(Trap).unwrap();
    watchdog::within_a_minute(|| {
        let start: Grid = "XXXX".parse().unwrap();
        let builder = Simulation::builder(start.clone()).watchdog(Duration::from_secs(1));
        let mut life = builder.start().unwrap();
        let error = life.advance(1).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Stall);
        assert!(
            error.to_string().ends_with("from cell-0-0, cell-0-1"),
            "{error}"
        );
        assert_eq!(life.grid(), start);
    });
}
