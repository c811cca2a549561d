//! Marking the output of someone's own Life program: is it right, and if not, why?

mod budget;
mod diagnosis;
mod marker;
mod mistakes;
mod program;
pub(crate) mod report;
mod running;
mod symptoms;
mod wiring;
mod wording;

pub(crate) use marker::{Marked, Marker};
