//! Labs that break Life on purpose. All their actors take turns on one thread, so that a seed, a
//! list, a student or a search can pick the schedule.
//!
//! Each lab is a file that makes one fault, and works out from the run what it did.

mod by_hand;
mod choice;
mod definition;
mod experiment;
mod hints;
mod messages;
mod names;
pub(crate) mod own_cell;
mod playable;
mod report;
mod shared_memory;
#[cfg(test)]
mod tests;

pub(crate) use by_hand::Player;
pub(crate) use choice::{Choice, Chosen, Searched};
use definition::Actors;
pub(crate) use definition::{DefaultBoard, Lab};
pub(crate) use experiment::Experiment;
use playable::Playable;
use report::Picture;
pub(crate) use report::{Detail, Report, paragraph};

use self::messages::*;
use self::shared_memory::*;

/// The labs in teaching order, under their headings.
pub(crate) const GROUPS: [(&str, &[&Lab]); 4] = [
    (
        "Sharing a board",
        &[
            &in_place::LAB,
            &no_join::LAB,
            &join_in_loop::LAB,
            &one_barrier::LAB,
        ],
    ),
    (
        "Locks and condition variables",
        &[
            &lost_update::LAB,
            &lock_order::LAB,
            &if_not_while::LAB,
            &barrier_reuse::LAB,
        ],
    ),
    (
        "Messages and barriers",
        &[
            &no_count_barrier::LAB,
            &no_commit_barrier::LAB,
            &slow_cell::LAB,
        ],
    ),
    (
        "When messages fail",
        &[&small_mailbox::LAB, &lost_message::LAB],
    ),
];

pub(crate) fn all() -> impl Iterator<Item = &'static Lab> {
    GROUPS.into_iter().flat_map(|(_, labs)| labs).copied()
}
