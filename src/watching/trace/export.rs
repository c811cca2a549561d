//! The one trait that each format of trace file implements.

use std::io;

use crate::simulator::observe::Event;

/// Turns events into the bytes of one format.
pub(super) trait Export: Send {
    /// This gets `Start`, then the run's events in their recorded order, and then `End`.
    fn write(&mut self, out: &mut Vec<u8>, event: &Event) -> io::Result<()>;
}
