//! A system of steps, and who picks the next. Nothing here knows of Life.

mod lottery;
mod parallel;
mod scheduler;
mod script;
mod search;
mod system;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use lottery::Lottery;
pub(crate) use parallel::Parallel;
pub(crate) use scheduler::{Entry, Scheduler};
pub(crate) use script::Script;
pub(crate) use search::{Outcome, search};
pub(crate) use system::{Picker, Status, System, Turn};
pub(crate) use turns::Turns;
