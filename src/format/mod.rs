//! Boards as bytes: one file for each format, and the built-in patterns.
//!
//! Reading has two steps. A file is measured, which gives a [`Drawing`]; only once its size has
//! passed the limits is a board allocated and painted. `docs/formats.md` has the rules.

#[cfg(feature = "cli")]
mod answer;
mod cells;
#[cfg(feature = "cli")]
pub(crate) mod checkpoint;
mod coordinates;
mod course;
mod detect;
mod drawing;
mod error;
mod kind;
mod lif;
#[cfg(feature = "cli")]
mod output;
mod pairs;
#[cfg(feature = "cli")]
pub(crate) mod panels;
mod patterns;
#[cfg(feature = "cli")]
pub(crate) mod picture;
mod pnm;
pub(crate) mod reader;
mod rle;
#[cfg(feature = "cli")]
mod sample;
mod snapshot;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod text;

#[cfg(feature = "cli")]
pub(crate) use answer::{Answer, Reading};
pub(crate) use drawing::{Drawing, Note};
pub use error::FormatError;
pub(crate) use error::Remedy;
pub use kind::Format;
#[cfg(feature = "cli")]
pub(crate) use output::OutputFormat;
pub use patterns::Pattern;
pub(crate) use reader::MOST_FILE_BYTES;
pub use reader::Reader;
#[cfg(feature = "cli")]
pub(crate) use sample::Sample;
pub use snapshot::Snapshot;
pub(crate) use text::parse_count;
