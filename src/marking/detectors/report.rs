//! The races, threads and waits that a detector saw in one run.
//!
//! Our own code inside the program writes the report as lines, with tabs between the fields:
//!
//! | Line | Means |
//! |---|---|
//! | `watched` | the detector was there |
//! | `race VARIABLE ACCESS ACCESS` | each access is `THREAD VERB FILE LINE LOCKS`. The verb is `read` or `write`, and the locks that the thread held have commas between them. |
//! | `doubt WHY` | the program may synchronise in a way that the detector cannot see |
//! | `blind WHY` | the detector could not see every access |
//! | `threads MOST FIRST_WORKED` | the most threads or tasks that were started and not yet waited for |
//! | `uncounted WHY` | the detector could not count the threads |
//! | `main-waits` | `main` waited for other threads in some other way than a join |
//! | `wait THREAD REASON HOLDER FILE LINE` | where a thread was when the run was stopped. Its caller's `FILE LINE` may follow. |
//! | `idle THREAD` | a pool's thread that keeps the program from ending |
//! | `main-ended` | `main` had ended when the run was stopped |
//! | `barrier PARTIES WAITING` | a barrier at which threads wait |

use std::fmt;
use std::path::Path;

use crate::marking::submission::Sources;
use crate::words::{as_text, clipped};

const LONGEST_FIELD: usize = 200;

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
}

/// The threads of a program that did not end, at the moment when it was stopped.
#[derive(Default)]
pub(in crate::marking) struct Standstill {
    pub waits: Vec<Wait>,
    pub idle_in_a_pool: Vec<String>,
    pub has_main_ended: bool,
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

/// The student's sources, and the folder of the copy that ran under the detector.
#[derive(Clone, Copy)]
pub(super) struct StudentsCode<'a> {
    pub sources: &'a Sources,
    pub copy: &'a Path,
}

impl StudentsCode<'_> {
    /// Returns that line of the student's code, or `None` for a line of a library. `file` may be a whole
    /// path, or only the end of a path.
    pub fn line(self, file: &str, number: &str) -> Option<SourceLine> {
        let (path, number) = (Path::new(file), number.parse::<usize>().ok()?);
        if path.is_absolute() && !path.starts_with(self.copy) {
            return None;
        }
        let files = || self.sources.files.iter();
        let by_path = files().filter(|it| path.ends_with(&it.path) || it.path.ends_with(path));
        let by_name = || files().find(|it| it.path.file_name() == path.file_name());
        let source = by_path
            .max_by_key(|it| it.path.iter().count())
            .or_else(by_name)?;
        let code = source.text.lines().nth(number.checked_sub(1)?)?;
        Some(SourceLine {
            file: as_text(&source.path.to_string_lossy()),
            number,
            code: safe(&code.split_whitespace().collect::<Vec<_>>().join(" ")),
        })
    }

    /// Returns the line that a word such as `/tmp/work/life.c:26` or `life.c:26:5` names.
    pub fn line_in(self, word: &str) -> Option<SourceLine> {
        let mut parts = word.split(':');
        self.line(parts.next()?, parts.next()?)
    }
}

/// Shortens a field and makes it safe to show, since the program could have written anything in a
/// report.
pub(super) fn safe(field: &str) -> String {
    clipped(&as_text(field), LONGEST_FIELD)
}

impl DetectorReport {
    /// Reads the lines that are listed at the top of this file. Any other line is skipped.
    pub(super) fn read(report: &str, code: StudentsCode) -> DetectorReport {
        let mut seen = DetectorReport::default();
        for line in report.lines() {
            match line.split('\t').collect::<Vec<_>>()[..] {
                ["watched"] => seen.was_loaded = true,
                ["race", variable, ref both @ ..] if both.len() == 10 => {
                    let accesses = access(&both[..5], code).zip(access(&both[5..], code));
                    seen.races.extend(accesses.map(|both| DataRace {
                        variable: safe(variable),
                        accesses: both.into(),
                    }));
                }
                ["threads", most, worked] => {
                    let threads = most.parse().ok().map(|most| ThreadUse {
                        most,
                        has_first_worked: worked == "true",
                    });
                    seen.threads = seen.threads.max(threads);
                }
                ["uncounted", why] => seen.why_uncounted = Some(safe(why)),
                ["doubt", why] => seen.doubt = Some(safe(why)),
                ["blind", why] => seen.blind_spot = Some(safe(why)),
                ["main-waits"] => seen.does_main_wait = true,
                ["wait", thread, reason, holder, ref stack @ ..] => {
                    let places = stack.chunks_exact(2);
                    let mut lines = places.filter_map(|place| code.line(place[0], place[1]));
                    seen.standstill.waits.extend(lines.next().map(|line| Wait {
                        thread: safe(thread),
                        line,
                        caller: lines.next(),
                        reason: safe(reason),
                        holder: safe(holder),
                    }));
                }
                ["idle", thread] => seen.standstill.idle_in_a_pool.push(safe(thread)),
                ["main-ended"] => seen.standstill.has_main_ended = true,
                ["barrier", parties, waiting] => {
                    seen.barriers.push(safe(&format!(
                        "at a barrier for {parties} that {waiting} have reached"
                    )));
                }
                _ => {}
            }
        }
        seen
    }
}

fn access(fields: &[&str], code: StudentsCode) -> Option<RacingAccess> {
    Some(RacingAccess {
        thread: safe(fields[0]),
        is_write: fields[1] == "write",
        line: code.line(fields[2], fields[3])?,
        locks: fields[4].split_terminator(',').map(safe).collect(),
    })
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
