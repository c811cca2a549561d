//! Reading gdb's stacks of a program that hangs.
//!
//! Each thread is a paragraph that begins as `Thread 3 (Thread 0x7f3a (LWP 12) "life"):`, and has a line for each call:
//!
//! ```text
//! #2  0x7f3a in pthread_barrier_wait (address=0x55d0) at threads.c:120
//! ```

use std::collections::HashMap;

use crate::marking::detectors::report::{DetectorReport, Wait};
use crate::marking::detectors::report_file::StudentsCode;

const JOINS: &str = "for a thread to end";
const LOCKS: &str = "for a lock";

/// Returns the place at which each thread of `stacks` stands. `seen` has the barriers at which threads
/// wait, and the holders of mutexes.
pub(super) fn waits(stacks: &str, seen: &DetectorReport, code: StudentsCode) -> Vec<Wait> {
    let at_a_barrier = match &seen.barriers[..] {
        [only] => only,
        _ => "at a barrier",
    };
    let mut waits = Vec::new();
    let mut names = HashMap::new();
    // We number the threads again, since gdb also counts the sanitizer's thread and our own.
    let mut numbers = 1..;
    for paragraph in stacks.split("\n\n") {
        let mut calls = paragraph.lines();
        let Some(heading) = calls.next().and_then(|it| it.strip_prefix("Thread ")) else {
            continue;
        };
        let own_line = |call: &str| code.line_in(call.rsplit_once(" at ")?.1);
        let in_libraries = calls.clone().take_while(|call| own_line(call).is_none());
        let functions: Vec<&str> = in_libraries.filter_map(function_of).collect();
        let reason = reason(&functions.join(" "), at_a_barrier);
        let mut own_lines = calls.filter_map(own_line);
        let Some(line) = own_lines.next() else {
            continue;
        };
        let thread = match heading.starts_with("1 ") {
            true => "main".to_owned(),
            false => format!("thread {}", numbers.next().unwrap_or_default()),
        };
        let id = kernels_id(heading).unwrap_or_default();
        names.insert(id, thread.clone());
        waits.push(Wait {
            thread,
            line,
            // The caller is shown too, since a wait may be inside the student's own semaphore or
            // barrier.
            caller: own_lines.next().filter(|_| !["", JOINS].contains(&reason)),
            reason: reason.to_owned(),
            holder: seen
                .holders
                .get(id)
                .filter(|_| reason == LOCKS)
                .cloned()
                .unwrap_or_default(),
        });
    }
    for wait in waits.iter_mut().filter(|it| !it.holder.is_empty()) {
        wait.holder = names.get(&*wait.holder).cloned().unwrap_or_default();
    }
    waits
}

fn kernels_id(heading: &str) -> Option<&str> {
    heading.split_once("LWP ")?.1.split([')', ' ']).next()
}

fn function_of(call: &str) -> Option<&str> {
    call.split(" (").next()
}

/// Returns `true` if some thread is in a wait that will end by itself.
pub(super) fn has_a_timed_wait(stacks: &str) -> bool {
    const TIMED: [&str; 8] = [
        "timedwait",
        "clockwait",
        "timedlock",
        "clocklock",
        "timedjoin",
        "::wait_for",
        "::wait_until",
        "::try_acquire",
    ];
    let mut functions = stacks.lines().filter_map(function_of);
    functions.any(|function| TIMED.iter().any(|name| function.contains(name)))
}

/// Returns the words that follow "waits" in a message, or an empty text for a thread that is running or
/// sleeping.
fn reason<'a>(library_functions: &str, at_a_barrier: &'a str) -> &'a str {
    let reasons: [(&[&str], &str); 8] = [
        (&["sleep"], ""),
        (
            &["barrier_wait", "GOMP_barrier", "std::barrier"],
            at_a_barrier,
        ),
        (&["pthread_join", "thread::join"], JOINS),
        (
            &[
                "pthread_cond_wait",
                "pthread_cond_timedwait",
                "pthread_cond_clockwait",
            ],
            "for a signal",
        ),
        (
            &[
                "sem_wait",
                "sem_timedwait",
                "sem_clockwait",
                "semop",
                "_semaphore",
            ],
            "for a semaphore's permit",
        ),
        (
            &[
                "mutex_lock",
                "rwlock_rdlock",
                "rwlock_wrlock",
                "spin_lock",
                "omp_set_lock",
                "GOMP_critical",
            ],
            LOCKS,
        ),
        (&["std::latch"], "for a latch"),
        (&["std::future", "std::shared_future"], "for a task to end"),
    ];
    let is_called = |name: &&str| library_functions.contains(name);
    let fitting = reasons
        .iter()
        .find(|(names, _)| names.iter().any(is_called));
    fitting.map_or("", |(_, reason)| reason)
}
