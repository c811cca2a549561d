//! PBM (`P1`, `P4`), in which 1 is live, and PGM (`P2`, `P5`), in which bright is live. A PPM (`P3`,
//! `P6`) is read like a PGM, but may have only black and white pixels.

mod read;
mod write;

#[cfg(feature = "cli")]
pub(crate) use read::{Pixels, is_image, parse_next, pixels, sides};
pub(crate) use read::{is_binary, parse};
#[cfg(feature = "cli")]
pub(super) use write::{pack, write_pbm, write_pgm};
