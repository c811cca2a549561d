//! Reading a board or an answer that the command line names.

use std::io::{self, IsTerminal};
use std::path::Path;

use crate::format::{FormatError, Remedy, reader};
use crate::host::console::{self, Failure};
use crate::host::files;
use crate::host::streams::Blocking;
use crate::life::Named;

/// Returns `true` for the path `-`, which stands for standard input or standard output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    if is_dash(path) {
        "standard input".to_owned()
    } else {
        files::shown(path)
    }
}

/// Reads a file, or standard input for `-`. The error does not name the file, so the caller must.
pub fn read(path: &Path) -> Result<Vec<u8>, FormatError> {
    if is_dash(path) {
        if io::stdin().is_terminal() {
            console::note("type the rows, then Ctrl-D (on Windows, Ctrl-Z and Enter)");
        }
        return reader::read_stream(Blocking(io::stdin()), Vec::new());
    }
    reader::read_file(path)
}

/// Returns the error's text, with the command-line options that would help.
pub fn explain(error: &FormatError) -> String {
    error.worded(|remedy| match remedy {
        Remedy::Format(format) => format!("or give --format {}", format.name()),
        Remedy::EitherFormat(one, other) => {
            format!("give --format {} or --format {}", one.name(), other.name())
        }
        Remedy::Size => "give --size WIDTHxHEIGHT".to_owned(),
        Remedy::OrSize => "or give --size WIDTHxHEIGHT".to_owned(),
        Remedy::LargerSize => "give a larger --size".to_owned(),
        Remedy::Rule => "give one with --rule".to_owned(),
    })
}

/// Returns the failure for a file that could not be parsed. If the file may be in a course's own layout,
/// the text suggests `--layout`.
pub fn not_a_board(path: &Path, error: &FormatError) -> Failure {
    let is_standard =
        ["rle", "cells", "lif", "pbm", "pgm", "ppm"].contains(&&*reader::extension(path));
    let advice = match error.has_place() && !is_standard {
        true => "\nIf the file is as your course wants it, describe it with --layout.",
        false => "",
    };
    Failure::Usage(format!("{}: {}{advice}", name(path), explain(error)))
}

pub fn is_same_file(output: &Path, other: &Path) -> bool {
    if is_dash(other) {
        files::is_standard_input(output)
    } else {
        files::are_the_same(output, other)
    }
}

/// Refuses to write over a file that the command needs for something else.
pub fn check_is_unused(output: &Path, in_use: &[&Path]) -> Result<(), Failure> {
    if in_use.iter().any(|other| is_same_file(output, other)) {
        let problem = "this run already reads or writes that file; give this one another name";
        return Err(Failure::refused(output, problem));
    }
    Ok(())
}
