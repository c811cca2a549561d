//! Programs with the reading and writing done, and the handlers left to fill in.

use crate::life::Named;

#[derive(Clone, Copy)]
pub(crate) enum Starter {
    Python,
    Java,
    Rust,
}

impl Named for Starter {
    const ALL: &[Starter] = &[Starter::Python, Starter::Java, Starter::Rust];

    fn name(self) -> &'static str {
        match self {
            Starter::Python => "python",
            Starter::Java => "java",
            Starter::Rust => "rust",
        }
    }
}

impl Starter {
    pub fn source(self) -> &'static str {
        match self {
            Starter::Python => include_str!("starters/cell.py"),
            Starter::Java => include_str!("starters/Cell.java"),
            Starter::Rust => include_str!("starters/cell.rs"),
        }
    }
}
