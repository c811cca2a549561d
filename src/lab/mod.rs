//! Labs that break Life on purpose, under a seeded scheduler on one thread.
//!
//! Each lab is a file that makes one fault, and works out from the run what it did.

mod definition;
mod experiment;
mod messages;
mod report;
mod shared_memory;

pub(crate) use definition::{Lab, LabOption};
pub(crate) use experiment::Experiment;
pub(crate) use report::paragraph;
use report::{Picture, Report};

pub(crate) const LABS: [&Lab; 6] = [
    &messages::no_count_barrier::LAB,
    &messages::no_commit_barrier::LAB,
    &messages::small_mailbox::LAB,
    &messages::lost_message::LAB,
    &messages::slow_cell::LAB,
    &shared_memory::in_place::LAB,
];
