//! How a command ends.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::host::{files, signals};
use crate::simulator::runtime::{Error, ErrorKind};

/// The exit code of a command that did its job.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Different = 1,
    /// The command has printed why it can give no answer.
    Unsure = 2,
    Interrupted = signals::INTERRUPTED as isize,
}

impl Exit {
    pub fn from_success(is_right: bool) -> Exit {
        if is_right {
            Exit::Done
        } else {
            Exit::Different
        }
    }
}

/// The reason why a command did not do its job. The text names the cause and the next step.
#[derive(Debug)]
pub enum Failure {
    /// The options or the input were wrong, or past a limit.
    Usage(String),
    Run(String),
}

impl Failure {
    /// Returns the failure for a file that cannot be used as the user asked.
    pub fn refused(path: &Path, problem: impl Display) -> Failure {
        Failure::Usage(format!("{}: {problem}", files::shown(path)))
    }

    pub fn cannot_write(path: &Path, cause: io::Error) -> Failure {
        Failure::refused(path, files::cannot_write(cause))
    }

    pub fn text(&self) -> &str {
        match self {
            Failure::Usage(text) | Failure::Run(text) => text,
        }
    }

    /// Returns `second` if both results are `Ok`. If both failed, the returned failure has both texts.
    pub fn either<A, B>(
        first: Result<A, Failure>,
        second: Result<B, Failure>,
    ) -> Result<B, Failure> {
        match (first, second) {
            (Ok(_), second) => second,
            (Err(first), Ok(_)) => Err(first),
            (Err(first), Err(second)) => Err(Failure::Run(format!(
                "{}\nAlso: {}",
                first.text(),
                second.text()
            ))),
        }
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Failure::Usage(_) => 2,
            Failure::Run(_) => 1,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error.kind() {
            ErrorKind::InvalidInput | ErrorKind::Limit => Failure::Usage(error.to_string()),
            _ => Failure::Run(error.to_string()),
        }
    }
}
