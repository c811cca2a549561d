//! The game itself: boards, edges, rules, and finding out when a board dies or repeats. No threads,
//! no I/O.
//!
//! Begin with `rule.rs`, and then `grid.rs`. `step.rs` is the plain loop that every engine is tested
//! against.

mod board_view;
#[cfg(feature = "cli")]
mod census;
pub(crate) mod chance;
mod counts;
pub(crate) mod cycle;
mod ending;
mod ending_finder;
mod geometry;
mod grid;
mod laws;
mod mutants;
mod named;
mod notation;
mod rule;
pub(crate) mod step;
mod tally;
mod verdict;

pub(crate) use board_view::BoardView;
#[cfg(feature = "cli")]
pub(crate) use census::Census;
pub(crate) use counts::Counts;
pub use ending::Ending;
pub(crate) use ending_finder::{EndingFinder, Found};
#[cfg(feature = "cli")]
pub(crate) use ending_finder::{Numbered, Replay};
pub use geometry::Edges;
pub(crate) use geometry::{Direction, Directions, Position, Size};
pub use grid::{Grid, GridError, State};
pub(crate) use laws::{Laws, World};
pub(crate) use mutants::Mutation;
pub use named::NameError;
pub(crate) use named::Named;
pub use notation::RuleError;
pub(crate) use rule::Fate;
pub use rule::Rule;
pub(crate) use tally::{MutantCounts, Tally};
pub(crate) use verdict::{Exception, Reason, Verdict};
