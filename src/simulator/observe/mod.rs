//! The tracer and the fault injector, which see each message on its way.

mod actor;
mod clock;
mod emit;
mod event;
mod faults;
mod filter;
mod listener;
mod mail;
mod tap;
mod tracer;

pub(crate) use actor::Actor;
pub(crate) use clock::Clock;
pub(crate) use event::{BarrierEvent, Event, MessageEvent, MessageFields, Moment, ThreadCost};
#[cfg(feature = "cli")]
pub(crate) use event::{EventKind, TraceHeader};
pub(crate) use faults::FaultInjector;
#[cfg(any(feature = "cli", shuttle))]
pub(crate) use faults::{Fault, FaultKind};
pub(crate) use filter::TraceFilter;
pub(crate) use listener::{Listener, TracePause, TraceSetup};
pub(crate) use mail::{AnyLetter, AnyMessage, Envelope, Mail};
pub(crate) use tap::MessageTap;
#[cfg(feature = "cli")]
pub(crate) use tracer::IDS_PER_CELL;
pub(crate) use tracer::{Stopwatch, Tracer};
