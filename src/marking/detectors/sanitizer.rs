//! Reading ThreadSanitizer's reports. Go's race detector is the same tool, with slightly other words.
//!
//! A report is a few paragraphs between lines of `=`. Two of the paragraphs are the racing accesses,
//! each with its stack:
//!
//! ```text
//!   Write of size 1 at 0x55d0 by thread T3:
//!     #0 compute /tmp/work/life.c:26 (life+0x14b2)
//! ```

use super::report::{Crash, CrashKind, DataRace, DetectorReport, RacingAccess, SourceLine};
use super::report_file::{StudentsCode, safe};

const NO_LINES: &str = "a race was reported, but not on two lines of the program's own";

pub(super) fn add_races(log: &str, code: StudentsCode, seen: &mut DetectorReport) {
    for report in log.split("==================") {
        if !report.contains("ThreadSanitizer: data race") && !report.contains("DATA RACE") {
            continue;
        }
        match race(report, code) {
            Some(race) => seen.races.push(race),
            // A race inside OpenMP's own library is not the student's mistake.
            None if is_inside_openmp(report) => {}
            None => seen.blind_spot = Some(NO_LINES.to_owned()),
        }
    }
}

/// The sanitizer's name for each kind of crash, with our words for it.
const CRASHES: [(&str, &str); 7] = [
    ("SEGV", "signal SIGSEGV, a bad use of memory"),
    ("BUS", "signal SIGBUS, a bad use of memory"),
    ("FPE", "signal SIGFPE, such as a division by zero"),
    ("ILL", "signal SIGILL, an illegal instruction"),
    (
        "ABRT",
        "signal SIGABRT, as from a failed assert, an uncaught exception, or a std::thread that was never joined",
    ),
    ("stack-overflow", "a stack overflow"),
    ("heap-use-after-free", "a use of memory after it was freed"),
];

pub(super) fn crashes(log: &str, code: StudentsCode) -> Vec<Crash> {
    let crash = |report: &str| {
        let (_, error) = CRASHES.iter().find(|(name, _)| report.starts_with(name))?;
        let stack = || report.lines().take_while(|line| !line.is_empty());
        // After a signal, the sanitizer names the thread by the kernel's id, which tells a student nothing.
        let is_in_main = stack().any(|frame| frame.contains(" main "));
        Some(Crash {
            thread: if is_in_main { "main" } else { "a thread" }.to_owned(),
            kind: CrashKind::Fatal,
            error: (*error).to_owned(),
            line: first_own_line(stack(), code),
        })
    };
    // We split only at `ERROR:` and `WARNING:`, since the `SUMMARY:` line names the same crash again.
    let reports = log.split("ERROR: ThreadSanitizer: ");
    let reports = reports.flat_map(|part| part.split("WARNING: ThreadSanitizer: "));
    reports.filter_map(crash).collect()
}

/// Returns `true` if libgomp itself made an access, through a function such as `free`.
fn is_inside_openmp(report: &str) -> bool {
    let is_innermost = |frame: &str| ["#0 ", "#1 "].iter().any(|it| frame.contains(it));
    let mut frames = report.lines();
    frames.any(|frame| is_innermost(frame) && frame.contains("libgomp"))
}

fn race(report: &str, code: StudentsCode) -> Option<DataRace> {
    let mut accesses = report
        .split("\n\n")
        .filter_map(|paragraph| access(paragraph, code));
    let (later, earlier) = (accesses.next()?, accesses.next()?);
    Some(DataRace {
        variable: variable(report, code),
        accesses: [earlier, later],
    })
}

fn access(paragraph: &str, code: StudentsCode) -> Option<RacingAccess> {
    let mut lines = paragraph
        .lines()
        .skip_while(|line| !line.contains(" at 0x") || !line.ends_with(':'));
    let (what, who) = lines.next()?.split_once(" by ")?;
    let what = what.to_lowercase();
    let locks = locks_in(who);
    let who = who.split([':', '(']).next()?.trim();
    if !what.contains("write") && !what.contains("read") {
        return None;
    }
    Some(RacingAccess {
        thread: thread_name(who),
        is_write: what.contains("write"),
        line: first_own_line(lines.take_while(|line| !line.contains("libgomp")), code)?,
        locks,
    })
}

/// Returns our name for a thread, such as `thread 1` for `thread T2`. The sanitizer's `T1` is our own
/// lookout thread.
fn thread_name(who: &str) -> String {
    match who.strip_prefix("thread T").map(str::parse::<u32>) {
        Some(Ok(number)) => format!("thread {}", number.saturating_sub(1)),
        _ if who.starts_with("main") => "main".to_owned(),
        _ => safe(who),
    }
}

/// Returns the locks that a heading names, as in `thread T3 (mutexes: write M0, read M1):`.
fn locks_in(heading: &str) -> Vec<String> {
    let (_, list) = heading.split_once("(mutexes:").unwrap_or_default();
    let words = list.split([' ', ',', ')']);
    words
        .filter(|word| word.starts_with('M'))
        .map(safe)
        .collect()
}

fn first_own_line<'a>(
    mut stack: impl Iterator<Item = &'a str>,
    code: StudentsCode,
) -> Option<SourceLine> {
    stack.find_map(|frame| {
        // A path may hold spaces, so we first look for a path that begins with the copy's folder.
        let whole_path = frame.find(code.copy.to_str()?).map(|start| &frame[start..]);
        // A C frame ends with its program in brackets, and a Go frame with an offset.
        let without_ending = |rest| {
            let ending = str::rsplit_once(rest, " +0x").or(rest.rsplit_once(" ("));
            ending.map_or(rest, |(path, _)| path)
        };
        // With only a file's name, the path is all that follows the function's name.
        let after_function = frame.trim_start().splitn(3, ' ').nth(2);
        let paths = whole_path.into_iter().chain(after_function);
        paths
            .map(without_ending)
            .chain(frame.split(' '))
            .find_map(|word| code.line_in(word))
    })
}

fn variable(report: &str, code: StudentsCode) -> String {
    let location = report
        .split_once("Location is ")
        .map_or("", |(_, rest)| rest);
    let location = location.split("\n\n").next().unwrap_or_default();
    if let Some(global) = location.strip_prefix("global '") {
        return safe(global.split('\'').next().unwrap_or_default());
    }
    match first_own_line(location.lines(), code) {
        Some(line) if location.starts_with("heap") => format!("memory allocated at {line}"),
        _ if location.starts_with("stack") => "a local variable".to_owned(),
        _ => "a shared variable".to_owned(),
    }
}
