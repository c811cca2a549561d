//! Checks that a trace will fit on its disk.

use std::fs;
use std::path::Path;

use indicatif::DecimalBytes;

/// Checks that a file of `bytes` bytes fits at `path`. The space of the present file counts as free.
pub(super) fn check(path: &Path, bytes: f64) -> Result<(), String> {
    let Some(room) = room_for(path).filter(|&room| bytes > room as f64) else {
        return Ok(());
    };
    let (needed, room) = (DecimalBytes(bytes as u64), DecimalBytes(room));
    Err(format!(
        "the trace would take about {needed}, and its disk has room for {room}; narrow it with \
         --trace-cell ROW,COLUMN or --trace-generations A..B"
    ))
}

/// Returns the bytes available for `path`, or `None` for a pipe or a device, or if the OS cannot say.
fn room_for(path: &Path) -> Option<u64> {
    match fs::metadata(path) {
        Ok(file) if file.is_file() => Some(fs4::available_space(path).ok()? + file.len()),
        Ok(_) => None,
        Err(_) => fs4::available_space(std::path::absolute(path).ok()?.parent()?).ok(),
    }
}
