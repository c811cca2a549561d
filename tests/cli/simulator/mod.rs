//! The engines, through the command line.

pub mod barrier_free;
