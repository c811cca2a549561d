//! The limits on a program's size and work. `docs/lab-language.md` lists these for users.

pub(crate) const FILE_BYTES: usize = 100_000;
/// Names, numbers and symbols.
pub(super) const TOKENS: usize = 10_000;
/// Blocks, brackets and operators inside one another.
pub(super) const NESTING: usize = 100;
/// Statements and expressions, with each copy of a `finally` block counted.
pub(super) const COMPILED_PARTS: usize = 100_000;
/// The classes and interfaces that one class extends and implements.
pub(super) const ANCESTORS: usize = 50;
/// The threads that a program may start, not counting the first thread.
pub(super) const THREADS: usize = 2_048;
pub(super) const CALL_DEPTH: usize = 1_000;
pub(super) const ARRAY_LENGTH: usize = 100_000;
/// The values of all the arrays and objects together.
pub(super) const MEMORY: usize = 4_000_000;
pub(super) const PRINTED_BYTES: usize = 1_000_000;
/// The instructions that a thread may run between two steps.
pub(super) const WORK_IN_A_STEP: usize = 20_000_000;
/// The different results that one random number may have.
pub(super) const RANDOM_RESULTS: usize = 100;
