//! Run-length encoding, as Golly and LifeWiki use it.

mod read;
mod runs;
mod write;

#[cfg(feature = "cli")]
pub(super) use read::our_notes;
pub(super) use read::{is_cut_before_header, is_header, is_headless, parse, read_rule};
#[cfg(feature = "cli")]
pub(super) use write::write;
