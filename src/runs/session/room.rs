//! Whether a trace will fit on its disk.

use std::fs;
use std::path::Path;

use indicatif::DecimalBytes;

/// `bytes` is the expected size of the whole file. What it holds now is counted as free.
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

/// `None` if the OS cannot say, or if it is a pipe or a device.
fn room_for(path: &Path) -> Option<u64> {
    match fs::metadata(path) {
        Ok(file) if file.is_file() => Some(fs4::available_space(path).ok()? + file.len()),
        Ok(_) => None,
        Err(_) => fs4::available_space(std::path::absolute(path).ok()?.parent()?).ok(),
    }
}
