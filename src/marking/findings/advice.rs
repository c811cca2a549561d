//! Choosing the advice on a race. Specific advice is given only if it fits the detector's report.
//! Otherwise the advice is general, and never a guess.

use super::Findings;
use crate::marking::detectors::{DataRace, RacingAccess};
use crate::marking::submission::sources::tokens;

const DIFFERENT_LOCKS: &str = "Each thread holds a lock there, but they are different locks, so \
    neither keeps the other out. Guard both lines with one lock.";
const JAVA_FLAG: &str = "One thread waits for a flag that another sets. Make the flag volatile, or \
    guard both lines with one lock.";
const FLAG: &str = "One thread waits for a flag that another sets. Make the flag atomic, or guard \
    both lines with one lock. In C and C++, volatile is not enough.";
const ONE_LINE: &str = "Several threads run that line on the same variable. Give each thread \
    its own variable, or make it atomic, or guard it with one lock. A read lock is not enough.";
const LOST_UPDATE: &str = "Each thread reads the variable and then writes it, so one thread's \
    update can be lost. Every thread must hold the same lock around both the read and the write.";
const JOIN: &str = "main continues while other threads may still be working, even if it sleeps \
    first. Join every thread, or wait for every task, before main uses their results.";
pub(in crate::marking) const GENERAL: &str = "No thread may write a variable while another reads or writes it. Put a \
    join, a barrier or a latch between the two accesses, or guard both with one lock. If a thread needs only the value, give it its own copy.";

/// Returns the advice that the races themselves call for, or `None` if they call for no special advice.
pub(in crate::marking) fn on_a_race(findings: &Findings) -> Option<&'static str> {
    let races = findings.data_races();
    let all = |fits: fn(&DataRace) -> bool| !races.is_empty() && races.iter().all(fits);
    // A race on a flag also causes races on the data that the flag guards, so one such race decides the
    // advice.
    if let Some(race) = races.iter().find(|race| is_on_a_flag(race)) {
        let is_java = race.accesses[0].line.file.ends_with(".java");
        Some(if is_java { JAVA_FLAG } else { FLAG })
    } else if all(is_under_different_locks) {
        Some(DIFFERENT_LOCKS)
    } else if all(|race| race.accesses[0].line.file.ends_with(".py")) {
        Some(LOST_UPDATE)
    } else if all(is_within_one_statement) {
        Some(ONE_LINE)
    } else if lacks_a_join(findings) {
        Some(JOIN)
    } else {
        // `main` has used no barrier or latch, so advice on those would be a guess.
        (all(DataRace::has_main) && !findings.does_main_wait).then_some(GENERAL)
    }
}

/// Returns `true` if one line of the race is like `while (!done)`, and the other is like `done = true`.
fn is_on_a_flag(race: &DataRace) -> bool {
    let name = race.variable.as_str();
    let tests_it = |access: &RacingAccess| {
        let tokens = tokens(&access.line.code);
        let after_while = tokens.iter().skip_while(|&&token| token != "while");
        let condition = after_while.take_while(|&&token| token != "{" && token != ";");
        let condition: Vec<&str> = condition.copied().collect();
        // `while (i < n)` tests a counter.
        let is_a_count = condition.contains(&"<") || condition.contains(&"+");
        !access.is_write && condition.contains(&name) && !is_a_count
    };
    let sets_it = |access: &RacingAccess| {
        let is_setting = |three: &[&str]| {
            three[..2] == [name, "="] && ["true", "false", "0", "1"].contains(&three[2])
        };
        access.is_write && tokens(&access.line.code).windows(3).any(is_setting)
    };
    race.accesses.iter().any(tests_it) && race.accesses.iter().any(sets_it)
}

fn is_under_different_locks(race: &DataRace) -> bool {
    let [one, other] = &race.accesses;
    let share_a_lock = one.locks.iter().any(|lock| other.locks.contains(lock));
    !one.locks.is_empty() && !other.locks.is_empty() && !share_a_lock
}

/// Returns `true` if a line races with itself on a plain variable. An array's element does not count,
/// since such a race has some other cause, such as a missing barrier.
fn is_within_one_statement(race: &DataRace) -> bool {
    let [one, other] = race.lines();
    let words = tokens(&one.code);
    let is_plain_variable = |two: &[&str]| two[0] == race.variable && two[1] != "[";
    one == other && words.windows(2).any(is_plain_variable)
}

/// Returns `true` if `main` uses data that a worker wrote, and has never waited for the workers.
fn lacks_a_join(findings: &Findings) -> bool {
    let races = findings.data_races();
    let accesses = || races.iter().flat_map(|race| &race.accesses);
    let (of_main, of_workers): (Vec<_>, Vec<_>) = accesses().partition(|it| it.thread == "main");
    // `main` may itself be one of the workers.
    let has_one_helper = findings.threads.as_ref().is_ok_and(|it| it.most < 2);
    let shares_a_line = of_main
        .iter()
        .any(|own| of_workers.iter().any(|it| it.line == own.line));
    // If only `main` writes, it may be changing an argument that it gave to a thread.
    let with_main = races.iter().filter(|race| race.has_main());
    let does_a_worker_write = with_main
        .flat_map(|race| &race.accesses)
        .any(|access| access.is_write && access.thread != "main");
    does_a_worker_write && !(findings.does_main_wait || has_one_helper || shares_a_line)
}
