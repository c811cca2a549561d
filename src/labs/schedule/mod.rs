//! Systems that move one step at a time, and ways to pick or search their schedules. Nothing here is
//! specific to Life.

mod graph;
mod liveness;
mod lottery;
mod nesting;
mod parallel;
mod scheduler;
mod script;
mod search;
mod stretches;
mod system;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use lottery::Lottery;
pub(crate) use nesting::Nesting;
pub(crate) use parallel::Parallel;
pub(crate) use scheduler::{HistoryEntry, Scheduler};
pub(crate) use script::Script;
pub(crate) use search::{Search, SearchBudget, SearchLimit, SearchResult, Searcher, search};
pub(crate) use stretches::{InStretches, Reach, StepKind, Stretch, Stretchable};
pub(crate) use system::{Move, Pick, Picker, Status, System};
pub(crate) use turns::Turns;
