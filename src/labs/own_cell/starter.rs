//! Programs with the reading and writing done, and the handlers left to fill in.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Starter {
    Python,
    Java,
    Rust,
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
