//! What `run` and `stress` share: preparing, keeping watch between generations, and finishing.
//!
//! A [`Plan`] has checked everything and touched nothing. Beginning it gives a [`Session`], which
//! must be finished.

mod checkpoint;
mod goal;
mod job;
mod plan;
mod running;
mod stats;

pub use goal::{Goal, GoalOptions};
pub use plan::{Plan, SessionOptions};
pub use running::Session;
