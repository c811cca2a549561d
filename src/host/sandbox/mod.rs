//! What someone else's program may see and touch: its variables everywhere, and on Linux its files,
//! its network and its signals too.

#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod readable;
mod variables;

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

#[cfg(target_os = "linux")]
use self::landlock as os;

/// The same for every program of one command.
pub struct Policy {
    variables: Vec<(OsString, OsString)>,
    /// `None` leaves files unconfined.
    readable: Option<Vec<PathBuf>>,
}

/// What the user allows or forbids, beyond the usual.
pub struct Wishes<'a> {
    /// `NAME`, or `NAME=VALUE`.
    pub variables: &'a [String],
    pub allowed: &'a [PathBuf],
    /// These paths stay unreadable, even inside a system folder.
    pub private: Vec<PathBuf>,
    pub confines_files: bool,
}

pub fn can_confine_files() -> bool {
    os::is_available()
}

impl Policy {
    pub fn new(wishes: Wishes) -> Policy {
        os::hide_this_process();
        let readable = || {
            [
                os::usually_readable(wishes.private),
                wishes.allowed.to_vec(),
            ]
            .concat()
        };
        Policy {
            variables: variables::passed_on(wishes.variables),
            readable: wishes.confines_files.then(readable),
        }
    }

    pub fn confines_files(&self) -> bool {
        self.readable.is_some()
    }
}

/// The policy, for the programs of one folder.
pub struct Sandbox {
    /// The folder for the files of their standard streams.
    pub(super) streams: PathBuf,
    variables: Vec<(OsString, OsString)>,
    rules: Option<os::Rules>,
}

impl Sandbox {
    /// It makes a home and a temporary folder inside `own`, which is all that they may change.
    pub fn new(policy: &Policy, own: &Path, streams: &Path) -> io::Result<Sandbox> {
        let mut variables = variables::make_home(own)?;
        variables.extend(policy.variables.clone());
        let rules = policy.readable.as_ref();
        let rules = rules.map(|readable| os::Rules::new(readable, own, streams));
        Ok(Sandbox {
            streams: streams.to_owned(),
            variables,
            rules: rules.transpose()?,
        })
    }

    /// The value that a command gets.
    pub fn variable(&self, name: &str) -> Option<&OsStr> {
        let (_, value) = self.variables.iter().rfind(|(other, _)| other == name)?;
        Some(value)
    }

    /// A line for the shell, with only the sandbox's variables.
    pub fn command(&self, line: &str, folder: &Path) -> Command {
        let mut command = super::shell::command(line);
        command.env_clear().envs(self.variables.clone());
        command.current_dir(folder).env("PWD", folder);
        command
    }

    /// Confines this thread, and every child that it starts, for ever. Our other threads stay free.
    pub(super) fn confine_this_thread(&self) -> io::Result<()> {
        self.rules.as_ref().map_or(Ok(()), os::Rules::enforce)
    }
}

#[cfg(not(target_os = "linux"))]
mod os {
    use std::io;
    use std::path::{Path, PathBuf};

    pub struct Rules;

    pub fn is_available() -> bool {
        false
    }

    pub fn hide_this_process() {}

    pub fn usually_readable(_private: Vec<PathBuf>) -> Vec<PathBuf> {
        Vec::new()
    }

    impl Rules {
        pub fn new(_readable: &[PathBuf], _own: &Path, _streams: &Path) -> io::Result<Rules> {
            Err(io::ErrorKind::Unsupported.into())
        }

        pub fn enforce(&self) -> io::Result<()> {
            Err(io::ErrorKind::Unsupported.into())
        }
    }
}
