//! The watcher for Go is Go's own: `-race`, and the runtime's dump of its goroutines.

use super::observation::{Observation, Standstill, StudentsCode, Wait, safe};
use super::sanitizer;
use super::watcher::{Kit, WatchPlan, WatchedRun, Watcher};
use crate::marking::grading::findings::RaceSearch;
use crate::marking::grading::workspace::Workspace;

pub(super) static WATCHER: Watcher = Watcher {
    language: "Go",
    needs_own_build: true,
    install,
    prepare_run,
    read,
    search: RaceSearch::Accesses,
    most_runs: 3,
};

/// SIGQUIT makes Go dump its goroutines. It also ends the program's shell at once, so `cat` waits for the dump.
const DUMP_WHEN_TIME_IS_UP: &str =
    r#"dump() { timeout -s QUIT $THREADLIFE_SECONDS "$@" 2>&1 >/dev/null | cat >&2; }; dump"#;

fn install(workspace: &Workspace, kit: &mut Kit) -> Result<(), String> {
    let mut flags = workspace.variable("GOFLAGS").unwrap_or_default().to_owned();
    flags.push(" -race");
    kit.set("GOFLAGS", flags);
    kit.set("GOMAXPROCS", "4");
    Ok(())
}

fn prepare_run(plan: &WatchPlan, kit: &mut Kit) {
    let log = kit.folder.join("races");
    // With `verbosity`, the race detector logs that it has started.
    let options = "exitcode=0 atexit_sleep_ms=50 verbosity=1";
    kit.set("GORACE", format!("log_path='{}' {options}", log.display()));
    if plan.expects_a_hang {
        kit.set("GOTRACEBACK", "all");
        kit.launcher = Some(DUMP_WHEN_TIME_IS_UP.to_owned());
    }
}

fn read(evidence: &WatchedRun) -> Observation {
    let log = evidence.reports("races.");
    Observation {
        was_watched: !log.is_empty(),
        races: sanitizer::races(&log, evidence.code),
        standstill: Standstill {
            waits: waits(evidence.errors, evidence.code),
            ..Standstill::default()
        },
        ..Observation::default()
    }
}

/// Each goroutine is a paragraph, which begins as `goroutine 7 [chan receive]:`.
fn waits(dump: &str, code: StudentsCode) -> Vec<Wait> {
    let wait = |paragraph: &str| {
        let mut lines = paragraph
            .lines()
            .skip_while(|line| !line.starts_with("goroutine "));
        let (name, state) = lines.next()?.split_once('[')?;
        let state = state.split([',', ']']).next()?;
        let mut calls = lines.take_while(|line| !line.starts_with("created by"));
        Some(Wait {
            thread: safe(&name.split(' ').take(2).collect::<Vec<_>>().join(" ")),
            line: calls.find_map(|line| code.line_in(line.split(" +0x").next()?.trim()))?,
            caller: None,
            reason: match state {
                "running" | "runnable" => String::new(),
                "semacquire" => "for a WaitGroup or a lock".to_owned(),
                _ => safe(&format!("in a {state}")),
            },
            holder: String::new(),
        })
    };
    dump.split("\n\n").filter_map(wait).collect()
}
