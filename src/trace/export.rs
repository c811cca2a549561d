//! What every trace format does.

use std::io;

use crate::observe::Event;

pub(super) trait Export: Send {
    /// Is given `Start`, then the run's events in their recorded order, and then `End`.
    fn write(&mut self, out: &mut Vec<u8>, event: &Event) -> io::Result<()>;
}
