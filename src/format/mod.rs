//! Boards as bytes: one file for each format, and the built-in patterns.
//!
//! Begin with `reader.rs`. Reading has two steps. The first finds the board's size, and gives a
//! [`Drawing`]. The second allocates and fills the board, if that size is within the limits.
//! `docs/formats.md` has the rules.

mod cells;
#[cfg(feature = "cli")]
pub(crate) mod checkpoint;
pub(crate) mod coordinates;
pub(crate) mod course;
mod detect;
mod drawing;
mod error;
mod kind;
#[cfg(feature = "cli")]
pub(crate) mod layout;
mod lif;
#[cfg(feature = "cli")]
mod output;
pub(crate) mod pairs;
#[cfg(feature = "cli")]
pub(crate) mod panels;
mod patterns;
#[cfg(feature = "cli")]
pub(crate) mod picture;
pub(crate) mod pnm;
pub(crate) mod reader;
mod rle;
mod saved_game;
mod settings;
mod snapshot;
pub(crate) mod syntax;
#[cfg(all(test, feature = "cli"))]
mod tests;
pub(crate) mod text;
#[cfg(all(test, feature = "cli"))]
mod typo_tests;

#[cfg(feature = "cli")]
pub(crate) use drawing::Frame;
pub(crate) use drawing::{Drawing, Note};
pub use error::FormatError;
pub(crate) use error::Remedy;
pub use kind::Format;
#[cfg(feature = "cli")]
pub(crate) use output::OutputFormat;
pub use patterns::Pattern;
#[cfg(feature = "cli")]
pub(crate) use reader::MOST_FILE_BYTES;
pub use reader::Reader;
pub use snapshot::Snapshot;
#[cfg(feature = "cli")]
pub(crate) use text::parse_count;
