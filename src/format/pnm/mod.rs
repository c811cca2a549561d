//! PBM (`P1`, `P4`), in which 1 is live, and PGM (`P2`, `P5`), in which bright is live. A PPM (`P3`,
//! `P6`) is read like a PGM, but may have only black and white pixels.

mod read;
mod write;

pub(crate) use read::{Pixels, is_binary, is_image, parse, parse_next, pixels, sides};
pub(super) use write::{pack, write_pbm, write_pgm};
