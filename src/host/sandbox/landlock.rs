//! Confinement on Linux, where Landlock lets any thread give up rights.

use std::io;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::process::{DumpableBehavior, set_dumpable_behavior};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

pub(super) use super::readable::usually_readable;

/// An older kernel enforces as much of it as it knows.
const WANTED: ABI = ABI::V9;
const DEVICES: [&str; 5] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
];
/// `sem_open` and Python's `multiprocessing` need it.
const SHARED_MEMORY: &str = "/dev/shm";

pub(super) fn is_available() -> bool {
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let files = required.handle_access(AccessFs::from_all(ABI::V1));
    files.and_then(Ruleset::create).is_ok()
}

/// Keeps a child of the same user from reading our variables and our memory in `/proc`.
pub(super) fn hide_this_process() {
    // Landlock forbids the same, so nothing depends on this alone.
    let _ = set_dumpable_behavior(DumpableBehavior::NotDumpable);
}

pub(super) struct Rules(RulesetCreated);

impl Rules {
    pub fn new(readable: &[PathBuf], own: &Path, streams: &Path) -> io::Result<Rules> {
        let all = AccessFs::from_all(WANTED);
        let own_files = all & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        // Enough to open `/dev/stdout`, and not to put a link in its place.
        let open = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate;
        let make = || -> Result<RulesetCreated, RulesetError> {
            Ruleset::default()
                .handle_access(all)?
                .handle_access(AccessNet::BindTcp | AccessNet::ConnectTcp)?
                .scope(Scope::from_all(WANTED))?
                .create()?
                .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
                .add_rules(path_beneath_rules(DEVICES, open | AccessFs::IoctlDev))?
                .add_rules(path_beneath_rules([streams], open))?
                .add_rules(path_beneath_rules(
                    [own, Path::new(SHARED_MEMORY)],
                    own_files,
                ))
        };
        make().map(Rules).map_err(io::Error::other)
    }

    pub fn enforce(&self) -> io::Result<()> {
        let status = self.0.try_clone()?.restrict_self();
        if status.map_err(io::Error::other)?.ruleset == RulesetStatus::NotEnforced {
            return Err(io::Error::other("the kernel did not enforce the sandbox"));
        }
        // Root's privileges would reach past the rules. Landlock keeps a child from regaining them.
        let none = CapabilitySets {
            effective: CapabilitySet::empty(),
            permitted: CapabilitySet::empty(),
            inheritable: CapabilitySet::empty(),
        };
        Ok(set_capabilities(None, none)?)
    }
}
