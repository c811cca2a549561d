//! A variant of the game, with cancer cells and macrophages. Plain Life needs none of this folder.
//!
//! The rest of `life/` reaches it in three places: `State` has two more variants, a `Tally` has
//! `MutantCounts`, and `Laws::overrule` asks `Mutation`.

mod boards;
mod counts;
mod mutation;

pub(crate) use counts::MutantCounts;
pub(crate) use mutation::{Exception, Mutation};
