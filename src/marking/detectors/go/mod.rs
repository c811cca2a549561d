//! The detector for Go is mostly Go's own: `-race`, and the runtime's dump of its goroutines.

use super::detector::{Evidence, RaceDetector, RaceSearch, RunPlan};
use super::kit::Kit;
use super::report::{DetectorReport, StudentsCode, Wait, safe};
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

/// A launcher that sends SIGQUIT, which makes Go dump its goroutines. The signal also ends the program's
/// shell at once, so `cat` is there to wait for the dump.
const DUMP_WHEN_TIME_IS_UP: &str =
    r#"dump() { timeout -s QUIT $THREADLIFE_SECONDS "$@" 2>&1 >/dev/null | cat >&2; }; dump"#;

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
    if plan.expects_a_hang {
        kit.set("GOTRACEBACK", "all");
        kit.launcher = Some(DUMP_WHEN_TIME_IS_UP.to_owned());
    }
}

fn read(evidence: &Evidence) -> DetectorReport {
    let log = evidence.kit.reports("races.");
    let mut seen = evidence.own_report();
    seen.was_loaded = !log.is_empty();
    sanitizer::add_races(&log, evidence.code, &mut seen);
    seen.standstill.waits = waits(evidence.errors, evidence.code);
    // Go has no join, so we assume that `main` waits in some other way.
    seen.does_main_wait = true;
    if !cfg!(target_os = "linux") {
        seen.why_uncounted = Some("goroutines are counted only on Linux".to_owned());
    }
    seen
}

/// Reads Go's dump, in which each goroutine is a paragraph that begins as `goroutine 7 [chan receive]:`.
fn waits(dump: &str, code: StudentsCode) -> Vec<Wait> {
    let wait = |paragraph: &str| {
        let mut lines = paragraph
            .lines()
            .skip_while(|line| !line.starts_with("goroutine "));
        let (name, state) = lines.next()?.split_once('[')?;
        let reason = match state.split([',', ']']).next()? {
            "running" | "runnable" | "sleep" => String::new(),
            "semacquire" => "for a WaitGroup or a lock".to_owned(),
            state => safe(&format!("in a {state}")),
        };
        let calls = lines.take_while(|line| !line.starts_with("created by"));
        let mut own = calls.filter_map(|line| code.line_in(line.split(" +0x").next()?.trim()));
        Some(Wait {
            thread: safe(&name.split(' ').take(2).collect::<Vec<_>>().join(" ")),
            line: own.next()?,
            caller: own.next().filter(|_| !reason.is_empty()),
            reason,
            holder: String::new(),
        })
    };
    dump.split("\n\n").filter_map(wait).collect()
}
