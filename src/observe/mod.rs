//! Who sees a message on its way: the tracer, and the trouble that is made on purpose.

mod actor;
mod clock;
mod emit;
mod event;
mod filter;
mod listener;
mod observer;
mod passage;
mod tracer;
mod trouble;

pub(crate) use actor::Actor;
pub(crate) use clock::{Clock, Envelope};
pub(crate) use event::{Contents, Event, EventKind, Heading, Moment, Opening, Transfer};
pub(crate) use filter::TraceFilter;
pub(crate) use listener::{Listener, TraceSetup};
pub(crate) use observer::Observer;
pub(crate) use passage::{Passage, Said};
pub(crate) use tracer::{IDS_PER_CELL, Stopwatch, Tracer};
pub(crate) use trouble::{Fault, FaultKind, Trouble};
