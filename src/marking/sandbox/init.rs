//! The small process above each run. It is threadlife itself, started again with a special argument.
//!
//! `init` confines the program, starts it, and adopts its orphans, so that none can slip away. In a
//! namespace it is also process 1, which the program must not be: process 1 ignores `alarm`, and
//! dies wrongly of `abort`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{self, Command, ExitCode};
use std::sync::Arc;
use std::{env, thread};

use rustix::process::{
    DumpableBehavior, Pid, Resource, Rlimit, Signal, WaitOptions, getpid, getrlimit,
    set_child_subreaper, set_dumpable_behavior, set_parent_process_death_signal, setrlimit, wait,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};
use serde::{Deserialize, Serialize};
use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};

use super::launch::LaunchPlan;
use super::{landlock, namespaces};
use crate::host::descendants::Descendants;
use crate::marking::sandbox::cores;

/// This path works even after the binary has been replaced.
pub(super) const THIS_PROGRAM: &str = "/proc/self/exe";
pub(super) const MAKE_NAMESPACES: &str = "--sandbox-namespaces";
pub(super) const BE_INIT: &str = "--sandbox-init";

/// The grader writes this to the standard input of `init`.
#[derive(Serialize, Deserialize)]
pub(super) struct InitOrders {
    pub plan: LaunchPlan,
    /// `None` leaves files unconfined.
    pub readable: Option<Vec<OsString>>,
}

/// `init` writes this to its standard output.
#[derive(Serialize, Deserialize)]
pub(super) enum InitReport {
    Ended { wait_status: i32 },
    Failed { why: String },
}

/// Call this before any thread is started: only a process with one thread can enter a namespace.
pub fn act_as_init_if_asked() -> Option<ExitCode> {
    let outcome = match env::args_os().nth(1)?.to_str()? {
        MAKE_NAMESPACES => start_init_in_namespaces(),
        BE_INIT => be_init().and_then(|wait_status| report(InitReport::Ended { wait_status })),
        _ => return None,
    };
    let reported = outcome.or_else(|cause| {
        let why = cause.to_string();
        report(InitReport::Failed { why })
    });
    Some(reported.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn report(report: InitReport) -> io::Result<()> {
    serde_json::to_writer(io::stdout(), &report)?;
    io::stdout().flush()
}

/// Keeps a child of the same user from reading our variables and our memory in `/proc`.
pub(super) fn hide_this_process() {
    // Landlock forbids the same, so nothing depends on this alone.
    let _ = set_dumpable_behavior(DumpableBehavior::NotDumpable);
}

/// A process cannot move itself into a new namespace of processes. Its next child is process 1 there.
fn start_init_in_namespaces() -> io::Result<()> {
    begin_a_session()?;
    namespaces::enter()?;
    outlive_signals()?;
    set_parent_process_death_signal(Some(Signal::KILL))?;
    Command::new(THIS_PROGRAM).arg(BE_INIT).status().map(drop)
}

/// Returns the program's status, as `wait` gives it.
fn be_init() -> io::Result<i32> {
    let orders: InitOrders = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let has_namespaces = process::id() == 1;
    if has_namespaces {
        // The end of process 1 ends all the others.
        set_parent_process_death_signal(Some(Signal::KILL))?;
        namespaces::furnish(&orders.plan, orders.readable.as_deref().unwrap_or_default())?;
    } else {
        begin_a_session()?;
    }
    hide_this_process();
    outlive_signals()?;
    set_child_subreaper(Some(getpid()))?;
    // With one byte past the limit, the grader can tell that the limit was passed.
    lower_limit(Resource::Fsize, orders.plan.limits.writing + 1)?;
    lower_limit(Resource::Core, 0)?;

    // Only the thread that starts the program is confined, so the program has no hold on `init`.
    let program = thread::scope(|scope| {
        let start = || confine_and_start(&orders, has_namespaces);
        let starter = thread::Builder::new().spawn_scoped(scope, start)?;
        starter.join().expect("starting a child does not panic")
    })?;
    let status = loop {
        match wait(WaitOptions::empty())? {
            Some((child, status)) if child == program => break status,
            _orphan => {}
        }
    };
    if !has_namespaces {
        end_the_orphans();
    }
    Ok(status.as_raw())
}

/// Takes the run away from the marker's terminal. Many kernels also share the cores evenly among
/// sessions, so that one run's hundred busy threads cannot starve the others.
fn begin_a_session() -> io::Result<()> {
    rustix::process::setsid()?;
    Ok(())
}

/// We share the program's process group, so its `kill(0, ...)` can reach us. A signal that is caught,
/// unlike one that is ignored, has its usual effect again in a child.
fn outlive_signals() -> io::Result<()> {
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    Ok(())
}

fn lower_limit(resource: Resource, to: u64) -> io::Result<()> {
    let lowest = getrlimit(resource).current.map_or(to, |now| now.min(to));
    let limit = Rlimit {
        current: Some(lowest),
        maximum: Some(lowest),
    };
    Ok(setrlimit(resource, limit)?)
}

fn confine_and_start(orders: &InitOrders, has_namespaces: bool) -> io::Result<Pid> {
    let mut command = orders.plan.command()?;
    if let Some(core) = orders.plan.core {
        cores::hold_this_thread(core);
    }
    if let Some(readable) = &orders.readable {
        landlock::confine_this_thread(&orders.plan, readable)?;
    }
    if has_namespaces || orders.readable.is_some() {
        give_up_privileges()?;
    }
    Ok(Pid::from_child(&command.spawn()?))
}

/// Root's privileges, or those that a namespace gives, would reach past the sandbox.
fn give_up_privileges() -> io::Result<()> {
    set_no_new_privs(true)?;
    let none = CapabilitySets {
        effective: CapabilitySet::empty(),
        permitted: CapabilitySet::empty(),
        inheritable: CapabilitySet::empty(),
    };
    Ok(set_capabilities(None, none)?)
}

fn end_the_orphans() {
    // `wait` fails once no child is left.
    while let Ok(ended) = wait(WaitOptions::NOHANG) {
        if ended.is_none() {
            Descendants::kill_below(process::id());
        }
    }
}
