//! Reading a board or an answer that the command line names.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::console;
use crate::format::{FormatError, Remedy, reader};
use crate::life::Named;

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    if is_standard_input(path) {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

/// The error leaves it to the caller to name the file.
pub fn read(path: &Path) -> Result<Vec<u8>, FormatError> {
    if is_standard_input(path) {
        if io::stdin().is_terminal() {
            console::note("type the rows, then Ctrl-D (on Windows, Ctrl-Z and Enter)");
        }
        return reader::read_stream(io::stdin(), Vec::new());
    }
    if path.extension().is_none() && matches!(path.try_exists(), Ok(false)) {
        let advice = "check the name, or see `threadlife --help` for the commands";
        return Err(FormatError::new(format!("no such file; {advice}")));
    }
    reader::read_file(path)
}

/// The error, with the flags that would help.
pub fn explain(error: &FormatError) -> String {
    error.worded(|remedy| match remedy {
        Remedy::Format(format) => format!("or give --format {}", format.name()),
        Remedy::EitherFormat(one, other) => {
            format!("give --format {} or --format {}", one.name(), other.name())
        }
        Remedy::LargerSize => "give a larger --size".to_owned(),
        Remedy::Rule => "give one with --rule".to_owned(),
    })
}
