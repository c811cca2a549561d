//! Reading and analysing a saved `.jsonl` trace.
//!
//! Each analysis sees the events once, in their recorded order, so no analysis needs the whole file in
//! memory.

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
