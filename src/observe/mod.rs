//! Who sees a message on its way: the tracer, and the trouble that is made on purpose.

mod actor;
mod emit;
mod event;

pub(crate) use actor::Actor;
pub(crate) use event::{Contents, Event, Heading, Moment, Opening, Tag, Transfer};
