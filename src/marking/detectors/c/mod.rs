//! The detector for C and C++ is a second build, with ThreadSanitizer.
//!
//! `compiler.sh` takes the place of each compiler, so the detector works under any makefile. That script
//! also links the C files of this folder into the program.

mod assembly;
mod imports;
mod stacks;

use self::imports::Imports;
use super::detector::{Evidence, RaceDetector, RaceSearch, RunPlan};
use super::kit::Kit;
use super::report::{DetectorReport, ThreadUse};
use super::report_file::safe;
use super::sanitizer;
use super::tools::Tool;
use crate::marking::submission::Sources;
use crate::marking::submission::sources::tokens;
use crate::marking::workspace::Workspace;

pub(super) static DETECTOR: RaceDetector = RaceDetector {
    language: "C and C++",
    needs_own_build: true,
    install,
    prepare_run,
    read,
    search: RaceSearch::Accesses,
    most_runs: 3,
};

pub(super) const EXTENSIONS: [&str; 5] = ["c", "cpp", "cc", "cxx", "C"];
const HEADERS: [&str; 4] = ["h", "hpp", "hh", "hxx"];

const COMPILER: Tool = Tool {
    usual_names: &["cc", "c++", "gcc", "g++", "clang", "clang++", "c99"],
    // This accepts names such as `gcc-12` and `x86_64-linux-gnu-gcc`.
    is_also_named: |name| {
        let unnumbered = name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '-');
        let last_part = unnumbered.rsplit('-').next().unwrap_or_default();
        ["gcc", "g++", "clang", "clang++"].contains(&last_part)
    },
    script: include_str!("compiler.sh"),
};
/// `strip` is replaced by an empty script, since the real tool would remove the line numbers that a
/// report needs.
const STRIP: Tool = Tool {
    usual_names: &["strip"],
    is_also_named: |_| false,
    script: "",
};

/// Turns off random addresses, with which some kernels place memory where an older sanitizer does not
/// expect it.
const WITHOUT_RANDOM_ADDRESSES: &str = "$(setarch -R true 2>/dev/null && echo setarch -R)";

/// A program that calls one of these functions may have a wait ended by a timer, a signal or another process.
const WAKE_FROM_OUTSIDE: [&str; 8] = [
    "alarm",
    "ualarm",
    "setitimer",
    "timer_create",
    "fork",
    "signal",
    "__sysv_signal",
    "sigaction",
];

fn install(workspace: &Workspace, kit: &mut Kit) -> Result<(), String> {
    COMPILER.replace(workspace, kit)?;
    STRIP.replace(workspace, kit)?;
    kit.write("threads.c", include_str!("threads.c"))?;
    kit.write("lookout.h", include_str!("lookout.h"))?;
    kit.write("lookout.c", include_str!("lookout.c"))?;
    kit.write("openmp.c", include_str!("openmp.c"))?;
    if workspace
        .sources
        .files
        .iter()
        .any(|it| it.text.contains("<threads.h>"))
    {
        kit.write("c11.c", include_str!("c11.c"))?;
    }
    kit.set("OMP_NUM_THREADS", "4");
    kit.launcher = Some(WITHOUT_RANDOM_ADDRESSES.to_owned());
    Ok(())
}

fn prepare_run(_: &RunPlan, kit: &mut Kit) {
    let log = kit.folder.join("races");
    let options = "exitcode=0 atexit_sleep_ms=50 history_size=4 report_thread_leaks=0 detect_deadlocks=0 \
                   die_after_fork=0 handle_abort=1 handle_sigill=1";
    kit.set(
        "TSAN_OPTIONS",
        format!("log_path='{}' {options}", log.display()),
    );
}

fn read(evidence: &Evidence) -> DetectorReport {
    let mut seen = evidence.own_report();
    let log = evidence.kit.reports("races.");
    sanitizer::add_races(&log, evidence.code, &mut seen);
    seen.crashes = sanitizer::crashes(&log, evidence.code);
    // A program that crashes leaves no report from `lookout.c`, but the sanitizer's log shows that the
    // sanitizer was loaded.
    seen.was_loaded |= !seen.races.is_empty() || !seen.crashes.is_empty();
    let maps = evidence.build_kit.reports("map.");
    let imports = Imports::read(&maps, evidence.code.copy, &evidence.build_kit.folder);
    let stacks = evidence.kit.reports("stacks");
    seen.standstill.waits = stacks::waits(&stacks, &seen, evidence.code);
    if seen.standstill.has_main_ended {
        seen.standstill.waits.retain(|wait| wait.thread != "main");
    }
    let may_be_woken = WAKE_FROM_OUTSIDE
        .iter()
        .any(|&it| imports.names.contains(it));
    if !may_be_woken && !stacks::has_a_timed_wait(&stacks) {
        seen.check_if_stuck();
    }
    if leaves_all_to_one_thread(evidence.code.sources) {
        seen.threads = seen.threads.map(|_| ThreadUse::NONE);
    }
    if !seen.races.is_empty() {
        seen.doubt = seen
            .doubt
            .or_else(|| doubt(&imports, evidence.code.sources));
        seen.does_main_wait |= imports.names.iter().any(|name| hides_a_wait(name));
    }
    seen
}

/// Returns `true` for an OpenMP program that has a `single` or a `master`, and nothing that shares out
/// work. Such a program's other threads exist, but they only wait.
fn leaves_all_to_one_thread(sources: &Sources) -> bool {
    const ONLY_ONE_WORKS: [&str; 3] = ["single", "master", "masked"];
    const SHARES_NOTHING: [&str; 2] = ["parallel", "barrier"];
    const SHARES_BY_HAND: [&str; 5] = [
        "omp_get_thread_num",
        "thread",
        "jthread",
        "async",
        "pthread_create",
    ];
    let code: String = sources.files.iter().map(|source| source.code()).collect();
    let mut has_a_single = false;
    for line in code.lines() {
        let words = tokens(line);
        match words[..] {
            [
                "#",
                "pragma",
                "omp",
                "parallel",
                "for" | "sections" | "loop" | "\\",
                ..,
            ] => return false,
            ["#", "pragma", "omp", kind, ..] if ONLY_ONE_WORKS.contains(&kind) => {
                has_a_single = true
            }
            ["#", "pragma", "omp", kind, ..] if !SHARES_NOTHING.contains(&kind) => return false,
            _ if words
                .iter()
                .any(|word| SHARES_BY_HAND.contains(word) || *word == "_Pragma") =>
            {
                return false;
            }
            _ => {}
        }
    }
    has_a_single && !code.contains("taskloop")
}

/// Returns a reason to think that the program may synchronise where the sanitizer cannot see.
fn doubt(imports: &Imports, sources: &Sources) -> Option<String> {
    if imports.names.is_empty() {
        return Some("the linker did not list the functions that it calls".to_owned());
    }
    let mut own = sources.with(&EXTENSIONS).chain(sources.with(&HEADERS));
    // `syscall` causes doubt only if the student wrote that call. C++'s own barrier also sleeps through
    // `syscall`, but orders threads by atomics, which the sanitizer sees.
    let calls_the_kernel = own.clone().any(|source| source.code().contains("syscall"));
    let mut functions = imports
        .unknown()
        .filter(|&it| it != "syscall" || calls_the_kernel);
    let plainly = |name| {
        if str::starts_with(name, "GOMP_task") {
            "OpenMP's tasks"
        } else {
            name
        }
    };
    let file = imports.uninstrumented_files.first().map(String::as_str);
    let found = functions
        .next()
        .map(plainly)
        .or(file)
        .or_else(|| own.find_map(assembly::that_could_order));
    found.map(|what| {
        safe(&format!(
            "it uses {what}, and the watcher cannot see if that prevents a race"
        ))
    })
}

/// Returns `true` for a function in which `main` can wait without `threads.c` knowing.
fn hides_a_wait(function: &str) -> bool {
    let starts = ["syscall", "__tsan_atomic", "std::__atomic_futex"];
    starts.iter().any(|start| function.starts_with(start))
}
