//! Run-length encoding, as Golly and LifeWiki use it.

mod read;
mod runs;
mod write;

pub(super) use read::{is_cut_before_header, is_header, is_headless, our_notes, parse, read_rule};
pub(super) use write::write;
