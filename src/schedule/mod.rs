//! A system of steps, and who picks the next. Nothing here knows of Life.

mod parallel;
mod scheduler;
mod system;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use parallel::Parallel;
pub(crate) use scheduler::{Entry, Scheduler};
pub(crate) use system::{Picker, Status, System, Turn};
pub(crate) use turns::Turns;
