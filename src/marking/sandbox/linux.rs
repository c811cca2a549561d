//! The grader's side of a run on Linux: finds out which confinement the kernel allows, and starts
//! `init`.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::{fs, io};

use signal_hook::consts::SIGKILL;

pub use super::init::act_as_init_if_asked;
use super::init::{self, InitOrders, InitReport};
pub use super::landlock::is_available as can_confine_files;
use super::launch::{LaunchPlan, Stream, Variables};
use super::stand_ins::{PrivateNames, StandIns};
use super::{Wishes, readable};
use crate::host::child::Child;
use crate::marking::sandbox::copying::PrivateFolder;
use crate::marking::sandbox::run_limits::RunLimits;

pub struct Confinement {
    /// The paths that a program may read. With `None`, access to files is not confined.
    readable: Option<Vec<OsString>>,
    has_namespaces: bool,
    refuses_renames: bool,
    stand_ins: Option<StandIns>,
}

impl Confinement {
    pub(super) fn find(wishes: Wishes, variables: &Variables) -> io::Result<Confinement> {
        init::hide_this_process();
        let readable = || {
            let mut paths = readable::usually_readable(wishes.private);
            // The paths are made absolute, since `init` has a different current folder.
            paths.extend(wishes.allowed.iter().flat_map(fs::canonicalize));
            paths.into_iter().map(OsString::from).collect()
        };
        let mut confinement = Confinement {
            readable: (wishes.is_confined && can_confine_files()).then(readable),
            has_namespaces: wishes.is_confined,
            refuses_renames: false,
            stand_ins: None,
        };
        // A kernel can refuse any step of making the namespaces, so the test is a whole trial run.
        if confinement.has_namespaces && confinement.try_out("true", variables).is_err() {
            confinement.has_namespaces = false;
        }
        // `mv` would hide a refused rename by copying. `ln` needs the same right as a rename, and does
        // fail.
        let moves_a_file = "mkdir folder && : > file && ln file folder";
        let can_rename = confinement.try_out(moves_a_file, variables)?;
        confinement.refuses_renames = confinement.confines_files() && !can_rename;
        if !confinement.has_namespaces || confinement.refuses_renames {
            confinement.stand_ins = StandIns::build()?;
        }
        if let (Some(readable), Some(stand_ins)) =
            (&mut confinement.readable, &confinement.stand_ins)
        {
            readable.push(stand_ins.library().into());
        }
        Ok(confinement)
    }

    /// Runs the shell command `line` in an empty sandbox, and returns `true` if the command succeeds.
    fn try_out(&self, line: &str, variables: &Variables) -> io::Result<bool> {
        let private = PrivateFolder::new()?;
        let (own, streams) = (private.path.join("own"), private.path.join("streams"));
        fs::create_dir(&own)?;
        fs::create_dir(&streams)?;
        fs::write(Stream::Input.path_in(&streams), "")?;
        let plan = LaunchPlan {
            line: line.to_owned(),
            folder: own.clone().into(),
            variables: variables.clone(),
            sockets: Vec::new(),
            own: own.into(),
            streams: streams.into(),
            limits: RunLimits::FOR_TOOLS,
            core: None,
        };
        plan.empty_the_streams()?;
        let mut run = self.start(plan)?;
        let status_of_init = run.child.process.wait()?;
        Ok(run.read_report(status_of_init)?.success())
    }

    pub fn confines_files(&self) -> bool {
        self.readable.is_some()
    }

    pub fn has_namespaces(&self) -> bool {
        self.has_namespaces
    }

    /// Returns `true` if a program cannot move a file to another folder, as before Linux 5.19.
    pub fn refuses_renames(&self) -> bool {
        self.refuses_renames
    }

    pub(super) fn start(&self, mut plan: LaunchPlan) -> io::Result<Launched<'_>> {
        let names = self.stand_ins.as_ref().map(|it| it.load_into(&mut plan));
        let names = names.transpose()?;
        let orders = InitOrders {
            plan,
            readable: self.readable.clone(),
        };
        let mut command = Command::new(init::THIS_PROGRAM);
        command.arg(match self.has_namespaces {
            true => init::MAKE_NAMESPACES,
            false => init::BE_INIT,
        });
        command.env_clear().stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = Child::spawn_leader(&mut command)?;
        let mut input = child.process.stdin.take().expect("it is piped");
        // If `init` has failed already, this write fails too, and the report of `init` gives the cause.
        let _ = io::Write::write_all(&mut input, &serde_json::to_vec(&orders)?);
        Ok(Launched {
            child,
            _names: names,
        })
    }
}

/// A run that has begun. Dropping this value kills the run's processes, and then removes its semaphores.
pub struct Launched<'a> {
    pub child: Child,
    _names: Option<PrivateNames<'a>>,
}

impl Launched<'_> {
    /// Returns the program's exit status, if it has ended. An error is never the program's fault.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let status_of_init = self.child.process.try_wait()?;
        status_of_init.map(|it| self.read_report(it)).transpose()
    }

    fn read_report(&mut self, status_of_init: ExitStatus) -> io::Result<ExitStatus> {
        let output = self.child.process.stdout.as_mut().expect("it is piped");
        match serde_json::from_str(&io::read_to_string(output)?) {
            Ok(InitReport::Ended { wait_status }) => Ok(ExitStatus::from_raw(wait_status)),
            Ok(InitReport::Failed { why }) => {
                Err(io::Error::other(format!("cannot start a run: {why}")))
            }
            // There is no report because `init` was killed: by the program, which killed its whole
            // process group, or by the kernel, which ran out of memory.
            Err(_) if status_of_init.signal() == Some(SIGKILL) => Ok(status_of_init),
            Err(_) => Err(io::Error::other(format!(
                "the process that starts a run ended early ({status_of_init})"
            ))),
        }
    }
}
