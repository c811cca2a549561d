//! The game itself: boards, edges, rules and endings. No threads, no I/O.

pub(crate) mod chance;
mod ending;
mod geometry;
mod grid;
mod laws;
mod notation;
mod rule;
pub(crate) mod step;

pub(crate) use ending::{Ending, EndingWatch};
pub use geometry::Edges;
pub(crate) use geometry::{Direction, Directions, Position, Size};
pub use grid::{Grid, GridError, State};
pub(crate) use laws::{Laws, Mutation, Tally, World};
pub use notation::RuleError;
pub(crate) use rule::Reason;
pub use rule::Rule;
