//! Labs on shared memory. Each is a program in `language`, with settings in the comments at its top.
//!
//! Every explanation is worked out from the run, so a student's own file gets the same as ours.

mod causes;
mod columns;
mod endless;
mod explanation;
mod file;
mod fix;
mod key_steps;
mod outcome;
mod races;
mod repair;
mod run;
mod screen;
mod settings;
mod stuck;
mod waits;

pub(crate) use file::ProgramLab;
pub(crate) use repair::{RepairJudge, RepairJudgement, RepairVerdict};
