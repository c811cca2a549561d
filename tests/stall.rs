//! The builder's watchdog. One test, since it takes the process's `tracing` subscriber.

#[path = "common/subscriber.rs"]
mod subscriber;
#[path = "common/watchdog.rs"]
mod watchdog;

use std::thread;
use std::time::Duration;

use threadlife::{ErrorKind, Grid, Simulation};

#[test]
fn a_stuck_thread_is_a_stall_and_is_not_waited_for() {
    subscriber::on_every_event(|| {
        while thread::current().name() == Some("cell-0-0") {
            thread::park();
        }
    });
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
