//! The watcher for C and C++ is a second build, with ThreadSanitizer.
//!
//! `compiler.sh` stands in for each compiler, so it works under any makefile. It links the C files
//! of this folder into the program.

use std::collections::BTreeSet;

use walkdir::WalkDir;

use super::observation::{Observation, StudentsCode, Wait};
use super::sanitizer;
use super::watcher::{Kit, WatchPlan, WatchedRun, Watcher};
use crate::host::copying::is_executable;
use crate::host::shell;
use crate::host::watch::read_limited;
use crate::marking::grading::findings::RaceSearch;
use crate::marking::grading::workspace::Workspace;

pub(super) static WATCHER: Watcher = Watcher {
    language: "C and C++",
    needs_own_build: true,
    install,
    prepare_run,
    read,
    search: RaceSearch::Accesses,
    most_runs: 3,
};

pub(super) const EXTENSIONS: [&str; 5] = ["c", "cpp", "cc", "cxx", "C"];
const COMPILERS: [&str; 6] = ["cc", "c++", "gcc", "g++", "clang", "clang++"];
const OPENMP: &str = include_str!("openmp.c");

/// The sanitizer cannot follow these, and would accuse a right program.
#[rustfmt::skip]
const UNSEEN: &[&str] = &[
    // Fences and assembly, and headers that are full of them.
    "thread_fence", "omp flush", "__sync_synchronize", "__asm__", "asm(", "asm volatile", "boost/",
    // Waits with a time limit.
    "timed_mutex", "sem_clockwait", "pthread_clockjoin_np", "pthread_mutex_clocklock", "pthread_rwlock_clock",
    // Waits inside the kernel.
    "futex", "semop(", "semtimedop", "msgrcv", "mq_receive", "mq_timedreceive", "flock(", "lockf(",
    // Signals.
    "sigwait", "sigtimedwait", "sigsuspend", "pthread_kill",
    // Other kinds of thread.
    "<threads.h>", "CLONE_VM", "<execution>",
    // Calls that synchronise inside the standard library or OpenMP's.
    "_at_thread_exit", "omp_test_",
];

/// Some kernels place memory where an older sanitizer does not expect it, unless they are asked not to.
const WITHOUT_RANDOM_ADDRESSES: &str = "$(setarch -R true 2>/dev/null && echo setarch -R)";

fn install(workspace: &Workspace, kit: &mut Kit) -> Result<(), String> {
    if !cfg!(target_os = "linux") {
        return Err("it needs Linux".to_owned());
    }
    kit.write("threads.c", include_str!("threads.c"))?;
    kit.write("openmp.c", OPENMP)?;
    kit.write("libraries.c", include_str!("libraries.c"))?;
    let _no_child_may_begin = crate::host::child::hold_spawns();
    for compiler in compilers(workspace) {
        make_executable(&kit.write(&compiler, include_str!("compiler.sh"))?)?;
    }
    kit.set("OMP_NUM_THREADS", "4");
    kit.launcher = Some(WITHOUT_RANDOM_ADDRESSES.to_owned());
    kit.put_first("PATH", workspace)
}

/// The usual ones, and any such as `gcc-12` that the build names.
fn compilers(workspace: &Workspace) -> BTreeSet<String> {
    let texts = workspace
        .sources
        .files
        .iter()
        .map(|source| &source.text)
        .chain(&workspace.program.build);
    let words = texts.flat_map(|text| text.split(|it: char| it.is_whitespace() || it == '='));
    let has_a_version = |word: &&str| {
        word.split_once('-').is_some_and(|(name, version)| {
            COMPILERS.contains(&name) && version.parse::<u8>().is_ok()
        })
    };
    words
        .filter(has_a_version)
        .chain(COMPILERS)
        .map(str::to_owned)
        .collect()
}

#[cfg_attr(not(unix), allow(unused_variables))]
fn make_executable(path: &std::path::Path) -> Result<(), String> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755))
            .map_err(|cause| cause.to_string())?;
    }
    Ok(())
}

fn prepare_run(plan: &WatchPlan, kit: &mut Kit) {
    let log = kit.folder.join("races");
    let options = "exitcode=0 atexit_sleep_ms=50 history_size=4 report_thread_leaks=0 detect_deadlocks=0 die_after_fork=0";
    kit.set(
        "TSAN_OPTIONS",
        format!("log_path='{}' {options}", log.display()),
    );
    if plan.expects_a_hang && !shell::lacks("gdb") {
        kit.set("THREADLIFE_STACKS", "1");
    }
}

fn read(evidence: &WatchedRun) -> Observation {
    let mut seen = evidence.observation();
    seen.races = sanitizer::races(&evidence.reports("races."), evidence.code);
    // A program that crashes leaves no report of ours.
    seen.was_watched |= !seen.races.is_empty();
    seen.standstill.waits = waits(&evidence.reports("stacks"), &seen.barriers, evidence.code);
    if let Some(what) =
        unseen_in_source(evidence.workspace).or_else(|| unseen_in_openmp(evidence.workspace))
    {
        seen.doubt = Some(format!("it uses {what}"));
    }
    seen
}

fn unseen_in_source(workspace: &Workspace) -> Option<String> {
    let mut sources = workspace.sources.files.iter().map(|source| source.code());
    sources
        .find_map(|code| UNSEEN.iter().find(|&it| code.contains(it)))
        .map(|it| it.trim_end_matches('(').to_owned())
}

/// A function of GCC's OpenMP that a built program calls, that synchronises, and that `openmp.c` lacks.
fn unseen_in_openmp(workspace: &Workspace) -> Option<String> {
    let only_shares_out_work = |name: &str| {
        let is_of_a_loop = name.starts_with("GOMP_loop_") || name.starts_with("GOMP_sections_");
        let is_harmless = ["_start", "_next", "_nowait"]
            .iter()
            .any(|end| name.ends_with(end));
        is_of_a_loop && is_harmless
    };
    let is_ours = |name: &str| {
        OPENMP
            .split(|it: char| !it.is_alphanumeric() && it != '_')
            .any(|word| word == name)
    };
    let is_unseen = |name: &&str| {
        let is_a_function = name.chars().all(|it| it.is_alphanumeric() || it == '_');
        is_a_function && name.starts_with("GOMP_") && !only_shares_out_work(name) && !is_ours(name)
    };
    let files = WalkDir::new(&workspace.copy).into_iter().flatten();
    let mut programs = files.filter(|file| {
        file.path()
            .symlink_metadata()
            .is_ok_and(|it| it.is_file() && is_executable(&it))
    });
    programs.find_map(|program| {
        let bytes = read_limited(program.path()).ok()?;
        let mut names = bytes
            .split(|&byte| byte == 0)
            .filter_map(|name| str::from_utf8(name).ok());
        Some(format!("OpenMP's {}", names.find(is_unseen)?))
    })
}

/// In gdb's output, each thread is a paragraph that begins as `Thread 3 (...):`, and has a line for each call.
fn waits(stacks: &str, barriers: &[String], code: StudentsCode) -> Vec<Wait> {
    let at_a_barrier = match barriers {
        [only] => only,
        _ => "at a barrier",
    };
    let reasons = [
        ("barrier", at_a_barrier),
        ("join", "for a thread to end"),
        ("cond", "for a signal"),
        ("sem_", "for a semaphore's permit"),
        ("lock", "for a lock"),
        ("wait", "for another thread"),
    ];
    let wait = |paragraph: &str| {
        let mut calls = paragraph.lines();
        let is_main = calls.next()?.strip_prefix("Thread ")?.starts_with("1 ");
        let own_line = |call: &str| code.line_in(call.rsplit_once(" at ")?.1);
        let in_libraries: String = calls
            .clone()
            .take_while(|call| own_line(call).is_none())
            .flat_map(|call| call.split(" (").next())
            .collect();
        let reason = reasons.iter().find(|(word, _)| in_libraries.contains(word));
        Some(Wait {
            thread: if is_main { "main" } else { "" }.to_owned(),
            line: calls.find_map(own_line)?,
            caller: None,
            reason: reason.map_or("", |(_, reason)| reason).to_owned(),
            holder: String::new(),
        })
    };
    let mut waits: Vec<Wait> = stacks.split("\n\n").filter_map(wait).collect();
    // gdb's own numbers count the sanitizer's thread and ours.
    for (number, wait) in (1..).zip(waits.iter_mut().filter(|it| it.thread.is_empty())) {
        wait.thread = format!("thread {number}");
    }
    waits
}
