//! The result of watching a program, as one JSON object. `docs/races.md` lists the keys.

use serde_json::{Value, json};

use super::outcome::{Ending, Outcome, Report, Watched};
use crate::marking::detectors::{Crash, CrashKind, DataRace, RacingAccess, SourceLine, Wait};
use crate::marking::findings::Races;

impl Report {
    /// `commands` has the command for each of the `choices`.
    pub fn json(&self, commands: &[String]) -> Value {
        let (watched, why) = match &self.0 {
            Outcome::Unbuilt { unbuilt, .. } => (None, Some(unbuilt.why.clone())),
            Outcome::CannotRun { cause, .. } | Outcome::CannotWatch(cause) => {
                (None, Some(cause.clone()))
            }
            Outcome::Watched(watched) if watched.has_a_finding() => (Some(&**watched), None),
            Outcome::Watched(watched) => (Some(&**watched), watched.why_unsure()),
        };
        let waits = watched.map_or(&[][..], |it| &it.findings.standstill.waits);
        let crashes = watched.map_or(&[][..], |it| &it.last.crashes);
        json!({
            "verdict": <&str>::from(self.verdict()),
            "why": why,
            "runs": watched.map_or(0, |it| it.runs),
            "threads": watched.and_then(|it| it.findings.threads.as_ref().ok()).map(|it| it.most),
            "races": watched.map_or(Vec::new(), races),
            "advice": watched.and_then(Watched::advice),
            "hang": watched.is_some_and(Watched::hangs),
            "waits": Vec::from_iter(waits.iter().map(wait)),
            "crashes": Vec::from_iter(crashes.iter().map(crash)),
            "ending": watched.map(|it| ending(&it.last.ending)),
            "choices": commands,
            "text": self.page(),
        })
    }
}

fn races(watched: &Watched) -> Vec<Value> {
    let (races, is_sure) = match &watched.findings.races {
        Races::Seen(races) => (races, true),
        Races::Doubted(races, _) => (races, false),
        _ => return Vec::new(),
    };
    let race = |race: &DataRace| {
        let accesses = race.accesses.each_ref().map(access);
        json!({"variable": race.variable, "sure": is_sure, "accesses": accesses})
    };
    races.iter().map(race).collect()
}

fn access(access: &RacingAccess) -> Value {
    json!({"thread": access.thread, "write": access.is_write, "at": place(&access.line)})
}

fn wait(wait: &Wait) -> Value {
    let unless_empty = |text: &String| (!text.is_empty()).then(|| text.clone());
    json!({
        "thread": wait.thread,
        "reason": unless_empty(&wait.reason),
        "holder": unless_empty(&wait.holder),
        "at": place(&wait.line),
    })
}

fn crash(crash: &Crash) -> Value {
    let kind = match crash.kind {
        CrashKind::Uncaught => "uncaught",
        CrashKind::Unseen => "unseen",
        CrashKind::Fatal => "fatal",
    };
    let at = crash.line.as_ref().map(place);
    json!({"thread": crash.thread, "kind": kind, "error": crash.error, "at": at})
}

fn place(line: &SourceLine) -> Value {
    json!({"file": line.file, "line": line.number, "code": line.code})
}

fn ending(ending: &Ending) -> &'static str {
    match ending {
        Ending::Ended => "ended",
        Ending::Failed(_) => "failed",
        Ending::Stuck => "stuck",
        Ending::StillRunning(_) => "running",
        Ending::Quiet(_) => "quiet",
        Ending::TooLarge | Ending::Killed(_) => "cut-off",
    }
}
