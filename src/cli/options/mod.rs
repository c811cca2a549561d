//! The options that several commands take. Each group is validated once, here.

mod board;
mod engine;
mod start;
mod trace;
pub(super) mod values;

pub(super) use board::{BoardOptions, GameOptions, MutantOptions};
pub(super) use engine::{EngineOptions, why_not_actors};
pub(super) use start::{Fallback, Start, choose_seed, last_generation};
pub(super) use trace::{Completion, TraceOptions, Traced, Tracing};
