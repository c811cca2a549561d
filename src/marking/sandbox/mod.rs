//! The sandbox limits the files, variables and processes that someone else's program can reach.
//!
//! On every system, the program gets only a few of our environment `variables`. On Linux, our own `init`
//! starts the program. `namespaces` keep the program from other runs, and `landlock` rules keep it from
//! the marker's files. If the kernel refuses namespaces or renames, `stand_ins` partly replace them.

pub(crate) mod copying;
pub(crate) mod cores;
mod footprint;
#[cfg(target_os = "linux")]
mod init;
#[cfg(target_os = "linux")]
mod landlock;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
mod load;
#[cfg(target_os = "linux")]
mod namespaces;
#[cfg(not(target_os = "linux"))]
mod other_systems;
#[cfg(target_os = "linux")]
mod readable;
pub(crate) mod run_limits;
#[cfg(target_os = "linux")]
mod stand_ins;
pub(crate) mod supervisor;
mod variables;

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use self::footprint::Footprint;
pub use self::launch::Launch;
pub(super) use self::launch::Stream;
use self::launch::{LaunchPlan, Variables};
#[cfg(target_os = "linux")]
use self::linux as os;
pub(super) use self::os::Launched;
pub use self::os::{act_as_init_if_asked, can_confine_files};
#[cfg(not(target_os = "linux"))]
use self::other_systems as os;
use self::run_limits::RunLimits;

/// The sandbox's settings that are the same for every program of one command.
pub struct Policy {
    variables: Variables,
    pub confinement: os::Confinement,
}

/// The user's changes to the usual sandbox.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Wishes<'a> {
    /// Extra environment variables, each written as `NAME` or `NAME=VALUE`.
    pub variables: &'a [String],
    pub allowed: &'a [PathBuf],
    /// These paths stay unreadable, even inside a system folder.
    pub private: Vec<PathBuf>,
    /// False for `--no-sandbox`.
    pub is_confined: bool,
}

impl Policy {
    /// Finds out, by trial runs, how much confinement this system allows.
    pub fn new(wishes: Wishes) -> io::Result<Policy> {
        let variables = variables::passed_on(wishes.variables);
        Ok(Policy {
            confinement: os::Confinement::find(wishes, &variables)?,
            variables,
        })
    }
}

/// A `Policy`, applied to the programs of one folder.
pub struct Sandbox<'a> {
    policy: &'a Policy,
    own: PathBuf,
    /// The folder that holds the files of the programs' standard streams.
    streams: PathBuf,
    variables: Variables,
    baseline: Footprint,
}

impl<'a> Sandbox<'a> {
    /// Makes a home and a temporary folder inside `own`, which is the only folder that the programs may
    /// change.
    pub fn new(policy: &'a Policy, own: &Path, streams: &Path) -> io::Result<Sandbox<'a>> {
        let mut variables = variables::make_home(own)?;
        variables.extend(policy.variables.clone());
        Ok(Sandbox {
            policy,
            own: own.to_owned(),
            streams: streams.to_owned(),
            variables,
            baseline: Footprint::of(own),
        })
    }

    /// Returns the value that the environment variable `name` has inside the sandbox.
    pub fn variable(&self, name: &str) -> Option<&OsStr> {
        variables::value_of(name, &self.variables)
    }

    /// From now on, the files that exist do not count as written by a run.
    pub fn accept_files(&mut self) {
        self.baseline = Footprint::of(&self.own);
    }

    /// Returns the number of bytes that runs have added to the folder.
    pub(super) fn written(&self) -> u64 {
        self.baseline.growth()
    }

    /// Removes the files that runs have written, once they fill half of `limits.writing`. Otherwise the
    /// logs of many runs would add up, and an innocent run would pass the limit.
    pub fn tidy(&self, limits: RunLimits) {
        if self.written() > limits.writing / 2 {
            self.baseline.restore();
        }
    }

    pub(super) fn path_of(&self, stream: Stream) -> PathBuf {
        stream.path_in(&self.streams)
    }

    pub(super) fn start(
        &self,
        launch: &Launch,
        limits: RunLimits,
        core: Option<usize>,
    ) -> io::Result<Launched<'a>> {
        let mut variables = [&self.variables[..], &launch.variables].concat();
        variables::put_first("JAVA_TOOL_OPTIONS", limits.for_java(), " ", &mut variables);
        let plan = LaunchPlan {
            line: launch.line.clone(),
            folder: launch.folder.clone().into(),
            variables,
            sockets: launch.sockets.clone(),
            own: self.own.clone().into(),
            streams: self.streams.clone().into(),
            limits,
            core,
        };
        plan.empty_the_streams()?;
        self.policy.confinement.start(plan)
    }
}
