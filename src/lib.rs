//! Conway's Game of Life in which every cell is a thread.
//!
//! ```
//! use threadlife::{Edges, Engine, Grid, Simulation};
//!
//! let glider: Grid = "OXOOO OOXOO XXXOO OOOOO OOOOO".parse()?;
//! let mut life = Simulation::builder(glider.clone()).edges(Edges::Torus).engine(Engine::Actors).start()?;
//!
//! life.advance(4)?; // 25 threads move it one cell down and to the right
//! assert_eq!(life.grid(), "OOOOO OOXOO OOOXO OXXXO OOOOO".parse()?);
//! println!("{}", life.grid());
//!
//! life.load(glider.clone())?; // the same threads go on
//! life.advance(20)?;
//! assert_eq!(life.grid(), glider);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library never prints. It emits [`tracing`] events: phases and barriers at the `DEBUG` level, and
//! every send and receive at `TRACE`.
//!
//! # Reading the source
//!
//! Five short files hold the whole idea:
//!
//! 1. `life/rule.rs`: when a cell lives.
//! 2. `protocol/message.rs`: what the actors say to each other.
//! 3. `protocol/cell.rs`: a cell, as a state machine.
//! 4. `protocol/coordinator.rs`: the orders and the barriers.
//! 5. `engine/actors.rs`: a thread and an inbox for each cell.
//!
//! After those, `engine/driver.rs` is the coordinator's loop, `engine/mailbox.rs` is how a thread waits,
//! and `engine/tap/` is how messages are watched. `docs/architecture.md` maps the rest.

mod cli;
mod engine;
mod format;
mod lab;
mod life;
mod observe;
mod protocol;
mod runtime;
mod schedule;
mod simulation;
#[cfg(test)]
mod testing;
mod trace;
mod words;

#[doc(hidden)]
pub use cli::run_command_line;
pub use engine::Engine;
pub use life::{Edges, Grid, GridError, Rule, RuleError, State};
pub use runtime::{Error, ErrorKind};
pub use simulation::{Builder, Simulation};
