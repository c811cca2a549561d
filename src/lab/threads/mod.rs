//! Labs on shared memory. Each is a program in `language`, with settings in the comments at its top.
//!
//! Every explanation is worked out from the run, so a student's own file gets the same as ours.

mod causes;
mod columns;
mod file;
mod fix;
mod outcome;
mod races;
mod repair;
mod run;
mod screen;
mod settings;
mod trials;
mod waits;

pub(crate) use file::ProgramLab;
pub(super) use races::WHY_A_RACE_MATTERS;
pub(crate) use repair::{RepairJudgement, RepairVerdict};
