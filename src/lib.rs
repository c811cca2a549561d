//! Conway's Game of Life in which every cell is a thread.
//!
//! ```
//! use threadlife::{Edges, Ending, Grid, Simulation};
//!
//! let glider: Grid = "OXOOO OOXOO XXXOO OOOOO OOOOO".parse()?;
//! let mut life = Simulation::builder(glider.clone()).edges(Edges::Torus).start()?;
//!
//! life.advance(4)?; // 25 threads move it one cell down and to the right
//! assert_eq!(life.grid(), "OOOOO OOXOO OOOXO OXXXO OOOOO".parse()?);
//! println!("{}", life.grid());
//!
//! life.load(glider)?; // the same threads go on
//! let ending = life.run_to_ending(1000)?;
//! assert_eq!(ending, Some(Ending::Loop { period: 20, from: 4 }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Reader`] opens board files, a [`Snapshot`] writes RLE, and [`Pattern`] has the well-known
//! patterns.
//!
//! The library never prints. It emits [`tracing`] events: phases and barriers at the `DEBUG` level,
//! and every send and receive at `TRACE`.
//!
//! The default `cli` feature is the command line. A library that says `default-features = false`
//! builds none of its dependencies, and loses nothing on this page.
//!
//! # Reading the source
//!
//! Start with `docs/examples/life.rs`, which is the whole design in one file. Then read:
//!
//! 1. `life/rule.rs`: when a cell lives.
//! 2. `simulator/protocol/message.rs`: what the actors say to each other.
//! 3. `simulator/protocol/cell.rs`: a cell, as a state machine.
//! 4. `simulator/protocol/coordinator.rs`: the orders and the barriers.
//! 5. `simulator/engine/actors.rs`: a thread and a mailbox for each cell.
//!
//! `docs/architecture.md` maps the rest.

mod format;
mod life;
mod simulator;
#[cfg(all(test, feature = "cli"))]
mod testing;
mod words;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod host;
#[cfg(feature = "cli")]
mod labs;
#[cfg(feature = "cli")]
mod marking;
#[cfg(feature = "cli")]
mod runs;
#[cfg(feature = "cli")]
mod watching;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use format::{Format, FormatError, Pattern, Reader, Snapshot};
pub use life::{Edges, Ending, Grid, GridError, NameError, Rule, RuleError, State};
pub use simulator::engine::{Builder, Engine, Simulation};
pub use simulator::runtime::{Error, ErrorKind};
