//! The ways to run a generation: one file or folder for each engine. All give the same boards.

mod actors;
mod backend;
mod bands;
mod builder;
mod choice;
mod driver;
mod pool;
mod sequential;
mod setup;
#[cfg(all(test, shuttle))]
mod shuttle_tests;
mod simulation;
mod spawn;
#[cfg(all(test, not(shuttle)))]
mod tests;

pub use builder::Builder;
pub use choice::Engine;
pub(crate) use choice::Job;
pub(crate) use setup::Setup;
pub use simulation::Simulation;
