//! Long runs: `threadlife run`, `stress` and `bench`.
//!
//! Begin with `session/run_loop.rs`, which is the loop of `run`. A `session` also keeps the checkpoints,
//! the trace files and the `stats` of a run. `stress` checks every generation, and `bench` times engines.

pub(crate) mod bench;
mod pace;
pub(crate) mod session;
pub(crate) mod stats;
pub(crate) mod stress;
