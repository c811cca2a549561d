//! Boards as files.

pub mod files;
pub mod golly;
pub mod pictures;
pub mod released;
