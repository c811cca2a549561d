//! Labs that break Life on purpose. All their actors take turns on one thread, so that a seed, a
//! list, a student or a search can pick the schedule.
//!
//! A lab on shared memory is a text file in `programs/`, which `threads` runs and explains. The others
//! are models in Rust, each of which makes one fault.

mod by_hand;
mod catalogue;
mod choice;
mod definition;
mod experiment;
mod findings;
mod hints;
mod in_place;
mod messages;
mod model;
mod names;
pub(crate) mod own_cell;
mod playable;
mod report;
mod seeds;
#[cfg(test)]
mod tests;
mod threads;

pub(crate) use by_hand::Player;
pub(crate) use catalogue::{GROUPS, all};
pub(crate) use choice::{Choice, Chosen};
pub(crate) use definition::Lab;
pub(crate) use experiment::{DefaultBoard, Experiment};
pub(crate) use findings::Searched;
pub(crate) use messages::small_mailbox::DEFAULT_CAPACITY;
use model::{Actors, ModelLab};
pub(crate) use playable::FailureKind;
use playable::Playable;
use report::Picture;
pub(crate) use report::{Detail, Report, paragraph};
pub(crate) use threads::{ProgramLab, RepairJudge, RepairJudgement, RepairVerdict};
