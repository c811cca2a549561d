//! Labs in which threads share a board.
//!
//! A lab's `program` is a table of lines, each with its text and its action. The `machine` runs it,
//! a line at a time. `in_place` alone needs neither.

pub(super) mod barrier_reuse;
mod cell_threads;
mod columns;
pub(super) mod if_not_while;
pub(super) mod in_place;
pub(super) mod join_in_loop;
pub(super) mod lock_order;
pub(super) mod lost_update;
mod machine;
mod memory;
pub(super) mod no_join;
pub(super) mod one_barrier;
mod program;
mod row_workers;
mod run;
mod screen;

pub(super) use machine::Machine;
pub(super) use program::Program;
