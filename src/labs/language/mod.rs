//! Lab programs: a small part of Java, and a machine that runs it one step at a time.
//!
//! `syntax` turns text into a tree. `compiler` checks the tree, and turns the tree into the instructions
//! of `code`. `machine` runs the instructions, and `races` compares the machine's steps. `java` writes
//! the same program for a real JVM. Nothing here is specific to any one lab.

mod code;
mod compiler;
mod error;
mod game;
mod java;
mod library;
pub(crate) mod limits;
mod machine;
mod operator;
mod order;
mod races;
mod spurious;
mod syntax;
#[cfg(test)]
mod tests;
mod types;

pub(crate) use code::{MarkedCall, Program};
pub(crate) use compiler::{CompilerInput, compile};
pub(crate) use error::{SourceError, suggestion};
pub(crate) use game::LabGame;
pub(crate) use java::whole_java_program;
pub(crate) use library::{LockKind, Operation};
pub(crate) use machine::{
    Cause, CountedArrays, FailedAssertion, Machine, ProgramFailure, Shown, StepEvent, ThreadStep,
};
pub(crate) use order::{Meeting, time_with_a_core_each};
pub(crate) use races::{Race, races_between, races_in};
pub(crate) use spurious::SpuriousWakes;
