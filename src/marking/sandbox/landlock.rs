//! Confinement on Linux, where Landlock lets any thread give up rights.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};

use super::launch::LaunchPlan;
use super::namespaces::SHARED_MEMORY;

/// The version of Landlock that we ask for. An older kernel enforces the parts that it knows.
const WANTED: ABI = ABI::V9;
const DEVICES: [&str; 5] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
];

pub fn is_available() -> bool {
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let files = required.handle_access(AccessFs::from_all(ABI::V1));
    files.and_then(Ruleset::create).is_ok()
}

/// Confines this thread, and every child that it starts, for ever. The other threads stay free.
pub(super) fn confine_this_thread(plan: &LaunchPlan, readable: &[OsString]) -> io::Result<()> {
    let status = rules(plan, readable).and_then(RulesetCreated::restrict_self);
    match status.map_err(io::Error::other)?.ruleset {
        RulesetStatus::NotEnforced => {
            Err(io::Error::other("the kernel did not enforce the sandbox"))
        }
        _ => Ok(()),
    }
}

fn rules(plan: &LaunchPlan, readable: &[OsString]) -> Result<RulesetCreated, RulesetError> {
    let all = AccessFs::from_all(WANTED);
    let own_files = all & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    // `sem_open` and Python's `multiprocessing` need `/dev/shm`.
    let own_folders = [Path::new(&plan.own), Path::new(SHARED_MEMORY)];
    // These rights let a program open `/dev/stdout`, but not replace the stream's file with a link.
    let open = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate;
    Ruleset::default()
        .handle_access(all)?
        .handle_access(AccessNet::BindTcp | AccessNet::ConnectTcp)?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(DEVICES, open | AccessFs::IoctlDev))?
        .add_rules(path_beneath_rules([&plan.streams], open))?
        .add_rules(path_beneath_rules(&plan.sockets, AccessFs::ResolveUnix))?
        .add_rules(path_beneath_rules(own_folders, own_files))
}
