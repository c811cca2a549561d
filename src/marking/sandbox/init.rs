//! `init` is the parent process of each run. It is threadlife itself, started again with a special
//! argument.
//!
//! `init` confines the program, starts the program, and adopts its orphans, so that no process can
//! escape. In a namespace, `init` is also process 1. The program must not be process 1, since process 1
//! ignores the signals of `alarm` and `abort`.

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

/// The grader writes these orders to the standard input of `init`.
#[derive(Serialize, Deserialize)]
pub(super) struct InitOrders {
    pub plan: LaunchPlan,
    /// The paths that the program may read. With `None`, access to files is not confined.
    pub readable: Option<Vec<OsString>>,
}

/// `init` writes this report to its standard output.
#[derive(Serialize, Deserialize)]
pub(super) enum InitReport {
    Ended { wait_status: i32 },
    Failed { why: String },
}

/// Does the work of `init` and returns the exit code, if the first argument asks for that. Call this
/// before any thread is started: only a process with one thread can enter a namespace.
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
    // An error is ignored, since Landlock forbids the same access.
    let _ = set_dumpable_behavior(DumpableBehavior::NotDumpable);
}

/// Makes the namespaces, and starts `init` in them as a child. A process cannot move itself into a new
/// PID namespace, but its next child becomes process 1 there.
fn start_init_in_namespaces() -> io::Result<()> {
    begin_a_session()?;
    namespaces::enter()?;
    outlive_signals()?;
    set_parent_process_death_signal(Some(Signal::KILL))?;
    Command::new(THIS_PROGRAM).arg(BE_INIT).status().map(drop)
}

/// Runs the program, and returns the program's raw status from `wait`.
fn be_init() -> io::Result<i32> {
    let orders: InitOrders = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let has_namespaces = process::id() == 1;
    if has_namespaces {
        // When process 1 ends, the kernel kills every other process in the namespace.
        set_parent_process_death_signal(Some(Signal::KILL))?;
        namespaces::furnish(&orders.plan, orders.readable.as_deref().unwrap_or_default())?;
    } else {
        begin_a_session()?;
    }
    hide_this_process();
    outlive_signals()?;
    set_child_subreaper(Some(getpid()))?;
    // A file may grow one byte past the limit, so that the grader can tell that the limit was passed.
    lower_limit(Resource::Fsize, orders.plan.limits.writing + 1)?;
    lower_limit(Resource::Core, 0)?;

    // Only the thread that starts the program is confined. The rest of `init` stays outside the
    // program's Landlock rules, so the program cannot interfere with `init`.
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

/// Catches the usual signals, since the program's `kill(0, ...)` reaches `init` too. Ignoring the
/// signals would not do: a child inherits an ignored signal, but not a handler.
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

/// Drops all capabilities. With root's capabilities, or a namespace's, the program could leave the
/// sandbox.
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
