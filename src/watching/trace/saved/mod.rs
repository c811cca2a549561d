//! A saved `.jsonl` trace, and the questions that can be asked of it.
//!
//! Each question is shown the events once, in their recorded order, so none needs the whole file.

mod chain;
mod conversion;
mod critical_path;
mod fields;
mod in_flight;
mod order;
mod reader;
mod summary;
mod summary_page;

pub(crate) use conversion::{Conversion, ConversionError};
pub(crate) use order::OrderSearch;
pub(crate) use reader::SavedTrace;
pub(crate) use summary::Summary;
