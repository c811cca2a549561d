//! The ways to run a generation: one file or folder for each engine. All give the same boards.

mod actors;
mod backend;
mod bands;
mod barrier_free;
mod board;
mod builder;
mod choice;
mod driver;
mod packed;
mod pool;
mod replay;
mod rows;
mod sequential;
mod setup;
#[cfg(all(test, shuttle))]
mod shuttle_tests;
mod simulation;
mod spawn;
#[cfg(all(test, feature = "cli", not(shuttle)))]
mod tests;

pub(crate) use board::Board;
pub use builder::Builder;
pub use choice::Engine;
pub(crate) use choice::Job;
#[cfg(feature = "cli")]
pub(crate) use replay::Skipper;
pub(crate) use setup::Setup;
pub use simulation::Simulation;
