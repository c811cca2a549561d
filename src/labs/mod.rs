//! Labs that break Life on purpose. All their actors take turns on one thread, in an order that
//! is random, given, chosen by hand or searched.
//!
//! Begin with `programs/lost-update.java`. A new lab on shared memory is one such text file, with its
//! name in `catalogue.rs`. `language` compiles and runs it, `schedule` picks or searches the schedules,
//! and `threads` explains a run and marks a repair. The labs in `messages` and `in_place` are written in
//! Rust, and `own_cell` tests a cell that a student has written.

mod all_schedules;
mod by_hand;
mod catalogue;
mod choice;
mod definition;
mod experiment;
mod exploration;
mod findings;
mod hints;
mod in_place;
pub(crate) mod language;
mod layout;
mod messages;
mod model;
mod names;
pub(crate) mod own_cell;
mod playable;
mod report;
mod runner;
pub(crate) mod schedule;
mod seeds;
#[cfg(test)]
mod tests;
mod threads;

pub(crate) use all_schedules::Searched;
pub(crate) use by_hand::Player;
pub(crate) use catalogue::{GROUPS, all};
pub(crate) use choice::{Choice, Chosen};
pub(crate) use definition::Lab;
pub(crate) use experiment::{DefaultBoard, Experiment};
pub(crate) use layout::paragraph;
use model::{ModelLab, Version};
pub(crate) use playable::FailureKind;
use playable::Playable;
use report::Picture;
pub(crate) use report::{Detail, Report};
use runner::Runner;
pub(crate) use threads::{ProgramLab, RepairJudge, RepairJudgement, RepairVerdict};
