//! Models of the classic mistakes, and the search for the mistakes that explain a wrong board.

mod budget;
mod classic;
mod diagnosis;
mod program;
mod running;
mod wiring;

pub(super) use budget::Budget;
pub(super) use classic::Variety;
pub(super) use diagnosis::{Diagnosis, MistakeSearch, Output, Suspect};
pub(super) use program::ProgramModel;
