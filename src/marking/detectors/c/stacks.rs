//! Reading gdb's stacks of a program that hangs.
//!
//! Each thread is a paragraph that begins as `Thread 3 (...):`, and has a line for each call:
//!
//! ```text
//! #2  0x7f3a in pthread_barrier_wait (address=0x55d0) at threads.c:120
//! ```

use crate::marking::detectors::report::{StudentsCode, Wait};

const JOINS: &str = "for a thread to end";

/// Returns the place at which each thread of `stacks` stands. `barriers` describes the barriers at which
/// threads wait.
pub(super) fn waits(stacks: &str, barriers: &[String], code: StudentsCode) -> Vec<Wait> {
    let at_a_barrier = match barriers {
        [only] => only,
        _ => "at a barrier",
    };
    let wait = |paragraph: &str| {
        let mut calls = paragraph.lines();
        let is_main = calls.next()?.strip_prefix("Thread ")?.starts_with("1 ");
        let own_line = |call: &str| code.line_in(call.rsplit_once(" at ")?.1);
        let in_libraries = calls.clone().take_while(|call| own_line(call).is_none());
        let functions: Vec<&str> = in_libraries
            .filter_map(|it| it.split(" (").next())
            .collect();
        let reason = reason(&functions.join(" "), at_a_barrier);
        let mut own_lines = calls.filter_map(own_line);
        Some(Wait {
            thread: if is_main { "main" } else { "" }.to_owned(),
            line: own_lines.next()?,
            // The caller is shown too, since a wait may be inside the student's own semaphore or
            // barrier.
            caller: own_lines.next().filter(|_| !["", JOINS].contains(&reason)),
            reason: reason.to_owned(),
            holder: String::new(),
        })
    };
    let mut waits: Vec<Wait> = stacks.split("\n\n").filter_map(wait).collect();
    // We number the threads again, since gdb also counts the sanitizer's thread and our own.
    for (number, wait) in (1..).zip(waits.iter_mut().filter(|it| it.thread.is_empty())) {
        wait.thread = format!("thread {number}");
    }
    waits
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
            "for a lock",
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
