//! The simulator: cells and a coordinator that send each other messages, on threads.
//!
//! Begin with `protocol/cell.rs`, which is one cell as a state machine. Then read `engine/actors.rs`,
//! which gives each cell its own thread. `runtime` starts and stops those threads, and `observe` lets
//! a trace see each message on its way.

pub(crate) mod engine;
pub(crate) mod observe;
// Only the labs call a few of its methods. This keeps `cfg` lines out of the code that students read.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod protocol;
pub(crate) mod runtime;
