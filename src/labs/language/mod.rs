//! Lab programs: a part of Java, and a machine that runs it one step at a time.
//!
//! `syntax` turns text into a tree. `compiler` checks the tree, and turns it into a `program` of the
//! instructions in `code`. The classes that a program can use are written in Java, in `library`.
//! `machine` runs the instructions, `races` compares the machine's steps, and `words` describes them.
//! `java` writes the same program for a real JVM. Nothing here is specific to any one lab.

mod class;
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
mod primitives;
mod program;
mod races;
mod spurious;
mod syntax;
#[cfg(test)]
mod tests;
mod value;
mod words;

pub(crate) use compiler::{CompilerInput, compile};
pub(crate) use error::{SourceError, SourceErrors, suggestion};
pub(crate) use game::LabGame;
pub(crate) use java::whole_java_program;
pub(crate) use machine::{
    CallSite, Cause, CountedArrays, FailedAssertion, Machine, ProgramFailure, StepEvent, ThreadStep,
};
pub(crate) use order::{Meeting, time_with_a_core_each};
pub(crate) use primitives::{LockKind, Operation};
pub(crate) use program::{MarkedCall, Program};
pub(crate) use races::{Race, RaceSide, races_between, races_in};
pub(crate) use spurious::SpuriousWakes;
pub(crate) use words::{Narrator, Shown};
