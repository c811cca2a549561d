//! Printing a program's text, or saving the text with `-o`.

use std::path::Path;

use crate::cli::{Failure, console, input, saving};
use crate::host::replacement;

/// Prints `code`, or saves it in `output`. An existing file may hold a student's work, so that file is
/// kept as a backup.
pub(super) fn print_or_save(
    code: &str,
    output: Option<&Path>,
    in_use: &[&Path],
) -> Result<(), Failure> {
    let Some(path) = output.filter(|path| !input::is_dash(path)) else {
        return console::print(code.trim_end());
    };
    input::check_is_unused(path, in_use)?;
    replacement::check_writable(path).map_err(|problem| Failure::refused(path, problem))?;
    let is_the_same = path.is_file() && std::fs::read(path).is_ok_and(|old| old == code.as_bytes());
    if !is_the_same {
        saving::keep(path, "other code")?;
    }
    saving::save_report(path, |out| out.write_all(code.as_bytes()))
}
