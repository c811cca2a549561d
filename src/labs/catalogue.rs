//! The built-in labs.

use super::messages::{
    lost_message, no_commit_barrier, no_count_barrier, slow_cell, small_mailbox,
};
use super::{Lab, ModelLab, ProgramLab, in_place};

#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Model(&'static ModelLab),
    Program {
        name: &'static str,
        text: &'static str,
    },
}

macro_rules! program {
    ($name:literal) => {
        Entry::Program {
            name: $name,
            text: include_str!(concat!("programs/", $name, ".java")),
        }
    };
}

/// The labs in teaching order, grouped under their headings.
pub(crate) const GROUPS: [(&str, &[Entry]); 5] = [
    (
        "Sharing a board",
        &[
            Entry::Model(&in_place::LAB),
            program!("no-join"),
            program!("join-in-loop"),
            program!("one-barrier"),
        ],
    ),
    (
        "Locks and condition variables",
        &[
            program!("lost-update"),
            program!("lock-order"),
            program!("if-not-while"),
            program!("barrier-reuse"),
        ],
    ),
    (
        "Atomics, volatile and semaphores",
        &[
            program!("check-then-act"),
            program!("stale-flag"),
            program!("bounded-buffer"),
            program!("own-barrier"),
        ],
    ),
    (
        "Messages and barriers",
        &[
            Entry::Model(&no_count_barrier::LAB),
            Entry::Model(&no_commit_barrier::LAB),
            Entry::Model(&slow_cell::LAB),
        ],
    ),
    (
        "When messages fail",
        &[
            Entry::Model(&small_mailbox::LAB),
            Entry::Model(&lost_message::LAB),
        ],
    ),
];

pub(crate) fn all() -> impl Iterator<Item = Entry> {
    GROUPS.into_iter().flat_map(|(_, entries)| entries).copied()
}

impl Entry {
    pub fn name(self) -> &'static str {
        match self {
            Entry::Model(lab) => lab.name,
            Entry::Program { name, .. } => name,
        }
    }

    pub fn open(self, is_fixed: bool) -> Lab {
        match self {
            Entry::Model(lab) => Lab::of_model(*lab),
            Entry::Program { name, text } => {
                Lab::of_program(ProgramLab::built_in(name, text, is_fixed))
            }
        }
    }
}
