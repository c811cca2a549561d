//! The limits on a program's size and work. `docs/lab-language.md` lists these for users.

pub(crate) const FILE_BYTES: usize = 100_000;
/// Names, numbers and symbols. This also limits how deep the parser and the compiler recurse.
pub(super) const TOKENS: usize = 10_000;
pub(super) const INSTRUCTIONS: usize = 100_000;
/// The threads that a program may start, not counting the first thread.
pub(super) const THREADS: usize = 2_048;
pub(super) const CALL_DEPTH: usize = 1_000;
pub(super) const ARRAY_LENGTH: usize = 100_000;
/// The values of all the arrays and objects together.
pub(super) const MEMORY: usize = 4_000_000;
pub(super) const PRINTED_BYTES: usize = 1_000_000;
/// The instructions that a thread may run between two steps.
pub(super) const WORK_IN_A_STEP: usize = 20_000_000;
