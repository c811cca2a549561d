//! The labs, one to a file.

mod in_place;
mod lost_message;
mod no_commit_barrier;
mod no_count_barrier;
mod slow_cell;
mod small_mailbox;

use super::{Experiment, Report};

#[derive(Debug)]
pub(crate) struct Lab {
    pub name: &'static str,
    pub question: &'static str,
    pub change: &'static str,
    /// What it means for a run to fail, as in "3 of 10 runs deadlocked".
    pub failure: &'static str,
    pub has_messages: bool,
    pub run: fn(&Experiment) -> Report,
}

pub(crate) const LABS: [&Lab; 6] = [
    &no_count_barrier::LAB,
    &no_commit_barrier::LAB,
    &small_mailbox::LAB,
    &lost_message::LAB,
    &slow_cell::LAB,
    &in_place::LAB,
];
