//! The races, threads, waits and crashes that a detector saw in one run.

use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

#[derive(Default)]
pub(in crate::marking) struct DetectorReport {
    pub was_loaded: bool,
    pub races: Vec<DataRace>,
    /// A reason why the `races` may not be real.
    pub doubt: Option<String>,
    /// A reason why a race may have gone unseen.
    pub blind_spot: Option<String>,
    pub threads: Option<ThreadUse>,
    pub why_uncounted: Option<String>,
    pub does_main_wait: bool,
    pub standstill: Standstill,
    /// Texts such as "at a barrier for 5 that 4 have reached".
    pub barriers: Vec<String>,
    /// For each thread that waits for a mutex, the thread that holds the mutex. Both are the kernel's
    /// ids.
    pub holders: HashMap<String, String>,
    pub crashes: Vec<Crash>,
    /// `None` if the program ended by itself.
    pub stopped: Option<Stopped>,
}

/// How a detector ended a run.
#[derive(Clone, Copy)]
pub(in crate::marking) enum Stopped {
    /// Every thread was waiting, and nothing could ever end a wait.
    Stuck,
    /// No thread had run for the time `quiet`.
    TimeWasUp { quiet: Duration },
    /// The program made more threads or objects than the detector can follow.
    Full,
}

/// An error that ended a thread, a task or the whole program.
pub(in crate::marking) struct Crash {
    pub thread: String,
    pub kind: CrashKind,
    /// The error in the language's own words, such as `java.lang.NullPointerException`.
    pub error: String,
    pub line: Option<SourceLine>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::marking) enum CrashKind {
    Uncaught,
    /// A task threw an exception, and the program never asked for that task's result.
    Unseen,
    /// A signal, a panic or a bad use of memory.
    Fatal,
}

/// The threads of a program that did not end, at the moment when it was stopped.
#[derive(Default)]
pub(in crate::marking) struct Standstill {
    pub waits: Vec<Wait>,
    pub idle_in_a_pool: Vec<String>,
    pub has_main_ended: bool,
    pub has_a_window: bool,
}

pub(in crate::marking) struct DataRace {
    pub variable: String,
    /// The earlier access comes first.
    pub accesses: [RacingAccess; 2],
}

pub(in crate::marking) struct RacingAccess {
    pub thread: String,
    pub is_write: bool,
    pub line: SourceLine,
    /// The detector's ids for the locks that the thread held.
    pub locks: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::marking) struct ThreadUse {
    /// The most threads that were started and not yet waited for. The first thread is not counted.
    pub most: usize,
    /// True if the first thread did real work while another thread was running.
    pub has_first_worked: bool,
}

pub(in crate::marking) struct Wait {
    pub thread: String,
    pub line: SourceLine,
    /// The line that called the function in which `line` lies, if that helps to find the mistake.
    pub caller: Option<SourceLine>,
    /// The words that follow "waits" in a message, such as "for a lock". Empty for a thread that was
    /// running or sleeping.
    pub reason: String,
    /// The thread that holds the lock for which this thread waits. Empty if no holder is known.
    pub holder: String,
}

/// A line of the student's own code, which is displayed as `Life.java:19`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::marking) struct SourceLine {
    pub file: String,
    pub number: usize,
    pub code: String,
}

impl DetectorReport {
    /// Marks the run as stuck if each thread was waiting, and no thread had run for a while. Call this
    /// only if no timer and no other process could have ended a wait.
    pub(super) fn check_if_stuck(&mut self) {
        // A thread that has only just been woken still seems to wait.
        const TIME_TO_WAKE: Duration = Duration::from_millis(500);
        if let Some(Stopped::TimeWasUp { quiet }) = self.stopped
            && quiet >= TIME_TO_WAKE
            && self.standstill.is_explained()
        {
            self.stopped = Some(Stopped::Stuck);
        }
    }
}

impl DataRace {
    /// Returns the race's two lines, sorted, so that the result does not depend on which access came
    /// first.
    pub fn lines(&self) -> [&SourceLine; 2] {
        let mut lines = [&self.accesses[0].line, &self.accesses[1].line];
        lines.sort();
        lines
    }

    pub fn has_main(&self) -> bool {
        self.accesses.iter().any(|access| access.thread == "main")
    }
}

impl Standstill {
    pub fn is_known(&self) -> bool {
        !self.waits.is_empty() || !self.idle_in_a_pool.is_empty()
    }

    /// Returns `true` if we know the reason for every thread's wait, or know that a pool keeps the
    /// program alive.
    pub fn is_explained(&self) -> bool {
        let is_running = |wait: &Wait| wait.reason.is_empty();
        let all_wait = !self.waits.is_empty() && !self.waits.iter().any(is_running);
        all_wait || !self.idle_in_a_pool.is_empty()
    }
}

impl ThreadUse {
    pub const NONE: ThreadUse = ThreadUse {
        most: 0,
        has_first_worked: false,
    };

    pub fn is_serial(self) -> bool {
        self.most == 0 || (self.most == 1 && !self.has_first_worked)
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}:{}", self.file, self.number))
    }
}
