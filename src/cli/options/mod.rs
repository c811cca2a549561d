//! The options that several commands take. Each group is validated once, here.

mod board;
mod engine;
mod trace;
pub(super) mod values;

pub(super) use board::{BoardOptions, Fallback, GameOptions, MutantOptions, Start, choose_seed};
pub(super) use engine::EngineOptions;
pub(super) use trace::{TraceOptions, Traced, Tracing};
