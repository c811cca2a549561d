//! The options that several commands take. Each group is turned into plain values once, here.

mod board;
mod engine;
mod mutants;
mod sandbox;
mod session;
mod start;
mod trace;
pub(super) mod values;
mod words;

pub(super) use board::{BoardOptions, GameOptions};
pub(super) use engine::EngineOptions;
pub(super) use mutants::MutantOptions;
pub(super) use sandbox::SandboxOptions;
pub(super) use session::{GoalOptions, SessionOptions};
pub(super) use start::{Fallback, choose_seed};
pub(super) use trace::TraceOptions;
pub(super) use words::{flags, path_as_word};
