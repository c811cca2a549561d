//! Marking someone's own Life program, or its output: is it right, and if not, why?

mod answer;
pub(crate) mod grading;
mod marker;
mod mistakes;
pub(crate) mod report;
mod sample;
mod symptoms;
mod wording;

pub(crate) use answer::Answer;
pub(crate) use marker::{Count, Marked, Marker};
pub(crate) use sample::Sample;
