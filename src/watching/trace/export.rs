//! The trait that every trace file format implements.

use std::io;

use crate::simulator::observe::Event;

/// Turns events into the bytes of one format.
pub(super) trait Export: Send {
    /// Takes an event, and appends any output to `out`. The first event is `Start`, then come the
    /// run's events in their recorded order, and the last event is `End`.
    fn write(&mut self, out: &mut Vec<u8>, event: &Event) -> io::Result<()>;
}
