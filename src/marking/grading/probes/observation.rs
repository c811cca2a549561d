//! What a watcher saw in one run.
//!
//! Our own watchers write it as lines, with tabs between the fields:
//!
//! | Line | Means |
//! |---|---|
//! | `watched` | the watcher was there |
//! | `race VARIABLE THREAD VERB FILE LINE THREAD VERB FILE LINE` | a verb is `read` or `write` |
//! | `threads MOST FIRST_WORKED` | the most that were started and not yet joined |
//! | `doubt WHY` | it could not see everything |
//! | `wait THREAD FILE LINE REASON HOLDER` | where a thread was when the run was stopped |
//! | `idle THREAD` | a pool's thread that keeps the program from ending |
//! | `barrier PARTIES WAITING` | a barrier at which threads wait |

use std::fmt;
use std::path::Path;

use crate::marking::grading::submission::Sources;
use crate::words::{as_text, clipped};

const LONGEST_FIELD: usize = 200;

#[derive(Default)]
pub(in crate::marking::grading) struct Observation {
    pub was_watched: bool,
    pub races: Vec<DataRace>,
    pub threads: Option<ThreadUse>,
    /// Why its races may not be real.
    pub doubt: Option<String>,
    pub waits: Vec<Wait>,
    pub idle_in_a_pool: Vec<String>,
    /// Each is such as "at a barrier for 5 that 4 have reached".
    pub barriers: Vec<String>,
}

pub(in crate::marking::grading) struct DataRace {
    pub variable: String,
    /// The earlier comes first.
    pub accesses: [RacingAccess; 2],
}

pub(in crate::marking::grading) struct RacingAccess {
    pub thread: String,
    pub is_write: bool,
    pub line: SourceLine,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::marking::grading) struct ThreadUse {
    /// The most that were started and not yet joined, the first thread aside.
    pub most: usize,
    /// Whether the first thread did more than wait, beside another.
    pub has_first_worked: bool,
}

pub(in crate::marking::grading) struct Wait {
    pub thread: String,
    pub line: SourceLine,
    /// It follows "waits". It is empty for a thread that was running.
    pub reason: String,
    /// The thread that holds the lock for which it waits, or empty.
    pub holder: String,
}

/// A line of the student's own code. It prints as `Life.java:19`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::marking::grading) struct SourceLine {
    pub file: String,
    pub number: usize,
    pub code: String,
}

/// The sources, and the folder in which the watched copy of them lies.
#[derive(Clone, Copy)]
pub(super) struct StudentsCode<'a> {
    pub sources: &'a Sources,
    pub copy: &'a Path,
}

impl StudentsCode<'_> {
    /// `None` for a line of a library. `file` may be a whole path, or only its end.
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

    /// From a word such as `/tmp/work/life.c:26` or `life.c:26:5`.
    pub fn line_in(self, word: &str) -> Option<SourceLine> {
        let mut parts = word.split(':');
        self.line(parts.next()?, parts.next()?)
    }
}

/// The program could have written anything in a report.
pub(super) fn safe(field: &str) -> String {
    clipped(&as_text(field), LONGEST_FIELD)
}

impl Observation {
    /// A line that makes no sense is skipped.
    pub(super) fn read(report: &str, code: StudentsCode) -> Observation {
        let mut seen = Observation::default();
        for line in report.lines() {
            match line.split('\t').collect::<Vec<_>>()[..] {
                ["watched"] => seen.was_watched = true,
                ["race", variable, ref both @ ..] if both.len() == 8 => {
                    let accesses = access(&both[..4], code).zip(access(&both[4..], code));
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
                ["doubt", why] => seen.doubt = Some(safe(why)),
                ["wait", thread, file, number, reason, holder] => {
                    let (thread, reason, holder) = (safe(thread), safe(reason), safe(holder));
                    seen.waits.extend(code.line(file, number).map(|line| Wait {
                        thread,
                        line,
                        reason,
                        holder,
                    }));
                }
                ["idle", thread] => seen.idle_in_a_pool.push(safe(thread)),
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
    })
}

impl DataRace {
    /// In order, so that a race is the same whichever access came first.
    pub fn lines(&self) -> [&SourceLine; 2] {
        let mut lines = [&self.accesses[0].line, &self.accesses[1].line];
        lines.sort();
        lines
    }
}

impl ThreadUse {
    pub fn is_serial(self) -> bool {
        self.most == 0 || (self.most == 1 && !self.has_first_worked)
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}:{}", self.file, self.number))
    }
}
