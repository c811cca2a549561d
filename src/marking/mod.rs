//! Marking someone's own Life program, or its output: is it right, and if not, why?

mod answer;
mod budget;
mod diagnosis;
pub(crate) mod grading;
mod marker;
mod mistakes;
mod program;
pub(crate) mod report;
mod running;
mod sample;
mod symptoms;
mod wiring;
mod wording;

pub(crate) use answer::Answer;
pub(crate) use marker::{Count, Marked, Marker};
pub(crate) use sample::Sample;
