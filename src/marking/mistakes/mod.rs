//! Models of the classic mistakes, and the search for those that explain a wrong board.

mod budget;
mod classic;
mod diagnosis;
mod program;
mod running;
mod wiring;

pub(super) use budget::Budget;
pub(super) use classic::Variety;
pub(super) use diagnosis::{Diagnosis, Output, Search, Suspect};
pub(super) use program::Program;
