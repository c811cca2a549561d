//! `lab own-cell`: the student writes the cell, and we are the coordinator, the network and the
//! scheduler.
//!
//! The real cells run a seeded schedule. Each letter that a real cell receives is also sent to the
//! student's program, whose reply must match the real cell's.

mod conversation;
mod examiner;
mod judge;
mod lines;
mod page;
mod process;
mod replay;
mod stages;
mod starter;

pub(crate) use examiner::{Examination, Examiner};
pub(crate) use starter::Starter;

pub(crate) const NAME: &str = "own-cell";
pub(crate) const QUESTION: &str = "Can you write the cell?";
