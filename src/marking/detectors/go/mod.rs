//! The detector for Go is mostly Go's own: `-race`, and the runtime's dump of its goroutines.

use super::detector::{Evidence, RaceDetector, RaceSearch, RunPlan};
use super::kit::Kit;
use super::report::{Crash, CrashKind, DetectorReport, SourceLine, Stopped, Wait};
use super::report_file::{StudentsCode, safe};
use super::tools::{self, Tool};
use super::{sanitizer, steps};
use crate::marking::workspace::Workspace;
use crate::simulator::runtime::limits;

pub(super) static DETECTOR: RaceDetector = RaceDetector {
    language: "Go",
    needs_own_build: true,
    install,
    prepare_run,
    read,
    search: RaceSearch::Accesses,
    most_runs: 3,
};

const GO: Tool = Tool {
    usual_names: &["go"],
    is_also_named: |_| false,
    script: include_str!("go.sh"),
};
const WRAPPED: [&str; 4] = [
    "__tsan_go_start",
    "__tsan_read",
    "__tsan_write",
    "__tsan_fini",
];

/// A program whose source has one of these texts may have a wait ended by a timer, a signal or another
/// process.
const WAKE_FROM_OUTSIDE: [&str; 9] = [
    "time.After",
    "time.Tick",
    "time.NewTi",
    "context.WithTimeout",
    "context.WithDeadline",
    "\"os/signal\"",
    "\"os/exec\"",
    "\"net\"",
    "\"net/",
];
/// Go's runtime sees some deadlocks itself, and then ends the program with this error.
const DEADLOCK: &str = "all goroutines are asleep";

fn install(workspace: &Workspace, kit: &mut Kit) -> Result<(), String> {
    if cfg!(target_os = "linux") {
        GO.replace(workspace, kit)?;
        steps::install(kit, include_str!("hooks.c"), &WRAPPED)?;
    } else {
        let mut flags = workspace.variable("GOFLAGS").unwrap_or_default().to_owned();
        flags.push(" -race");
        kit.set("GOFLAGS", flags);
    }
    // On a machine with one core, a program that starts a goroutine for each core would look
    // serial. No environment variable changes `NumCPU`, so we edit the source.
    kit.set("GOMAXPROCS", limits::cores().max(4).to_string());
    tools::edit_files(
        workspace,
        |file| file.extension().is_some_and(|it| it == "go"),
        |text| text.replace("runtime.NumCPU()", "runtime.GOMAXPROCS(0)"),
    )
}

fn prepare_run(plan: &RunPlan, kit: &mut Kit) {
    let log = kit.folder.join("races");
    // With `verbosity`, the race detector logs that it has started.
    let options = "exitcode=0 atexit_sleep_ms=50 verbosity=1";
    kit.set("GORACE", format!("log_path='{}' {options}", log.display()));
    if plan.may_hang {
        kit.set("GOTRACEBACK", "all");
    }
}

fn read(evidence: &Evidence) -> DetectorReport {
    let log = evidence.kit.reports("races.");
    let mut seen = evidence.own_report();
    seen.was_loaded = !log.is_empty();
    sanitizer::add_races(&log, evidence.code, &mut seen);
    if evidence.errors.contains(DEADLOCK) {
        seen.stopped = Some(Stopped::Stuck);
    }
    match seen.stopped {
        Some(_) => seen.standstill.waits = waits(evidence.errors, evidence.code),
        None => seen.crashes.extend(crash(evidence.errors, evidence.code)),
    }
    let mut sources = evidence.code.sources.with(&["go"]);
    if !sources.any(|it| WAKE_FROM_OUTSIDE.iter().any(|name| it.text.contains(name))) {
        seen.check_if_stuck();
    }
    // Go has no join, so we assume that `main` waits in some other way.
    seen.does_main_wait = true;
    if !cfg!(target_os = "linux") {
        seen.why_uncounted = Some("goroutines are counted only on Linux".to_owned());
    }
    seen
}

/// One paragraph of Go's dump, which begins as `goroutine 7 [chan receive]:`.
struct Goroutine<'a> {
    name: String,
    state: &'a str,
    /// The student's lines on the stack, with the innermost first.
    lines: Vec<SourceLine>,
}

fn goroutines<'a>(dump: &'a str, code: StudentsCode) -> impl Iterator<Item = Goroutine<'a>> {
    dump.split("\n\n").filter_map(move |paragraph| {
        let mut lines = paragraph
            .lines()
            .skip_while(|line| !line.starts_with("goroutine "));
        let (name, state) = lines.next()?.split_once('[')?;
        let calls = lines.take_while(|line| !line.starts_with("created by"));
        let own = calls.filter_map(|line| code.line_in(line.split(" +0x").next()?.trim()));
        Some(Goroutine {
            name: safe(&name.split(' ').take(2).collect::<Vec<_>>().join(" ")),
            state: state.split([',', ']']).next()?,
            lines: own.collect(),
        })
    })
}

fn waits(dump: &str, code: StudentsCode) -> Vec<Wait> {
    let wait = |goroutine: Goroutine| {
        let reason = match goroutine.state {
            "running" | "runnable" | "preempted" | "sleep" | "syscall" | "IO wait" => String::new(),
            "semacquire" => "for a WaitGroup or a lock".to_owned(),
            state => safe(&format!("in a {state}")),
        };
        let mut own = goroutine.lines.into_iter();
        Some(Wait {
            thread: goroutine.name,
            line: own.next()?,
            caller: own.next().filter(|_| !reason.is_empty()),
            reason,
            holder: String::new(),
        })
    };
    goroutines(dump, code).filter_map(wait).collect()
}

/// Reads a panic or a fatal error. The first goroutine of the dump that follows is the one that failed.
fn crash(errors: &str, code: StudentsCode) -> Option<Crash> {
    let start = errors.find("panic: ").or(errors.find("fatal error: "))?;
    let failed = goroutines(&errors[start..], code).next()?;
    Some(Crash {
        thread: failed.name,
        kind: CrashKind::Fatal,
        error: safe(errors[start..].lines().next()?),
        line: failed.lines.into_iter().next(),
    })
}
