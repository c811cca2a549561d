//! Marking someone's own Life program, or its output: finding out if it is right, and if not, why.
//!
//! Begin with `marker.rs`, which marks one output for `threadlife check`: `answer` reads it, and
//! `mistakes` names the cause. Then read `grading/grader.rs`, which does the work of `threadlife grade`.
//! There, a `submission` is copied into a `workspace`, and is built and run in the `sandbox`, while the
//! `detectors` make their `findings`. Those five modules know nothing of boards, so `races` uses them
//! to watch any program, for `threadlife races`.
//!
//! For a new language of hand-ins, add a function to `submission/languages.rs`, and the language's file
//! extension to `submission/sources.rs`.

mod answer;
mod causes;
mod detectors;
mod excerpt;
mod findings;
pub(crate) mod grading;
mod marker;
mod mistakes;
pub(crate) mod races;
pub(crate) mod report;
mod sample;
pub(crate) mod sandbox;
mod stop;
pub(crate) mod submission;
mod symptoms;
mod wording;
mod workspace;

pub(crate) use answer::Answer;
pub(crate) use marker::{Count, Marked, Marker};
pub(crate) use sample::Sample;
pub(crate) use stop::{Choice, NotGraded};
pub(crate) use workspace::{Machine, USUAL_TIMEOUT};
