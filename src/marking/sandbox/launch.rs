//! A command to run in a sandbox, and the files of its standard streams.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::host::shell;
use crate::marking::sandbox::run_limits::RunLimits;

/// Environment variables, as names and values. If a name appears twice, the later value counts.
pub(super) type Variables = Vec<(OsString, OsString)>;

pub struct Launch {
    /// A line for the shell.
    pub line: String,
    pub folder: PathBuf,
    /// These variables are added to the sandbox's own variables.
    pub variables: Variables,
    /// The local sockets that the program may connect to.
    pub sockets: Vec<OsString>,
}

impl Launch {
    pub fn new(line: &str, folder: &Path) -> Launch {
        Launch {
            line: line.to_owned(),
            folder: folder.to_owned(),
            variables: Vec::new(),
            sockets: Vec::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Stream {
    Input,
    Output,
    Errors,
}

impl Stream {
    pub(super) fn path_in(self, folder: impl AsRef<Path>) -> PathBuf {
        folder.as_ref().join(match self {
            Stream::Input => "input",
            Stream::Output => "output",
            Stream::Errors => "errors",
        })
    }
}

/// Everything that is needed to start one run. Each path is an `OsString`, since serde refuses a
/// `PathBuf` that is not UTF-8.
#[derive(Serialize, Deserialize)]
pub struct LaunchPlan {
    pub line: String,
    pub folder: OsString,
    pub variables: Variables,
    pub sockets: Vec<OsString>,
    /// The folder that the program may change.
    pub own: OsString,
    pub streams: OsString,
    pub limits: RunLimits,
    /// The only core that the program may use, or `None` for all cores.
    pub core: Option<usize>,
}

impl LaunchPlan {
    pub(super) fn empty_the_streams(&self) -> io::Result<()> {
        File::create(Stream::Output.path_in(&self.streams))?;
        File::create(Stream::Errors.path_in(&self.streams))?;
        Ok(())
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        let mut command = shell::command(&self.line);
        command.env_clear().envs(self.variables.clone());
        command.current_dir(&self.folder).env("PWD", &self.folder);
        command.stdin(File::open(Stream::Input.path_in(&self.streams))?);
        command.stdout(self.open(Stream::Output)?);
        command.stderr(self.open(Stream::Errors)?);
        Ok(command)
    }

    /// Opens a stream for appending, as the program may also open it as `/dev/stdout`. On Windows,
    /// MSYS2 programs cannot write to a handle that only appends.
    fn open(&self, stream: Stream) -> io::Result<File> {
        let mut options = File::options();
        options.write(true).append(!cfg!(windows));
        options.open(stream.path_in(&self.streams))
    }
}
