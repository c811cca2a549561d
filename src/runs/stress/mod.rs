//! Runs an engine for a long time, and checks every generation against the reference.

mod checker;
mod report;
mod soups;

pub(crate) use checker::Checker;
