//! Labs on shared memory. Each lab is a program in `language`, with settings in its opening comments.
//!
//! Every explanation is worked out from the run, so a student's own file is explained as fully as a
//! built-in lab.

mod causes;
mod clock;
mod columns;
mod endless;
mod explanation;
mod file;
mod fix;
mod interrupts;
mod key_steps;
mod long_limits;
mod outcome;
mod pause;
mod quick_search;
mod races;
mod repair;
mod run;
mod screen;
mod settings;
mod stuck;
mod timing;
mod trials;
mod waits;

pub(crate) use file::ProgramLab;
pub(crate) use repair::{RepairJudge, RepairJudgement, RepairVerdict};
