//! The small parts that boards are written with: cells, rows, labels, blanks and pairs.
//!
//! The readers of files in `format` and the reader of programs' output in `marking::answer` both use
//! these parts. Each reader has its own search, because a file must be a board and nothing else,
//! while a program prints its board among other text.

pub(crate) mod blanks;
pub(super) mod damage;
pub(crate) mod labels;
pub(crate) mod pairs;
pub(crate) mod row;
pub(crate) mod spelling;
