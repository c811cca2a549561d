//! Marking the output of someone's own Life program: is it right, and if not, why?

mod mistakes;
mod verdict;

pub(crate) use mistakes::Solution;
pub(crate) use verdict::Marking;
