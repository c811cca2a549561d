//! Running an engine for long, with every generation checked against the reference.

mod checker;
mod report;
mod soups;

pub(crate) use checker::Checker;
