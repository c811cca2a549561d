//! Reading the report that a detector leaves.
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
//! | `crash THREAD KIND ERROR FILE LINE` | an exception that was `uncaught`, or that a task threw and was `unseen`. More places may follow. |
//! | `stopped WHY QUIET` | the detector ended the run: its `time` was up, it was `stuck`, or the detector was `full`. No thread had run for `QUIET` milliseconds. |
//! | `holder WAITER HOLDER` | the kernel's ids of a thread that waits for a mutex, and of the thread that holds the mutex |
//! | `wait THREAD REASON HOLDER FILE LINE` | where a thread was when the run was stopped. Its caller's `FILE LINE` may follow. |
//! | `idle THREAD` | a pool's thread that keeps the program from ending |
//! | `main-ended` | `main` had ended when the run was stopped |
//! | `window` | the program had a window open when the run was stopped |
//! | `barrier PARTIES WAITING` | a barrier at which threads wait |

use std::path::Path;
use std::time::Duration;

use super::report::{
    Crash, CrashKind, DataRace, DetectorReport, RacingAccess, SourceLine, Stopped, ThreadUse, Wait,
};
use crate::marking::submission::Sources;
use crate::words::{as_text, clipped};

const LONGEST_FIELD: usize = 200;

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

    /// Returns the student's lines among the fields `FILE LINE FILE LINE...`.
    fn lines(self, fields: &[&str]) -> impl Iterator<Item = SourceLine> {
        let places = fields.chunks_exact(2);
        places.filter_map(move |place| self.line(place[0], place[1]))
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
                ["crash", thread, kind, error, ref stack @ ..] => seen.crashes.push(Crash {
                    thread: safe(thread),
                    kind: match kind {
                        "unseen" => CrashKind::Unseen,
                        _ => CrashKind::Uncaught,
                    },
                    error: safe(error),
                    line: code.lines(stack).next(),
                }),
                ["stopped", "stuck", _] => seen.stopped = Some(Stopped::Stuck),
                ["stopped", "full", _] => seen.stopped = Some(Stopped::Full),
                ["stopped", "time", quiet] => {
                    let quiet = Duration::from_millis(quiet.parse().unwrap_or(0));
                    seen.stopped = Some(Stopped::TimeWasUp { quiet });
                }
                ["holder", waiter, holder] => {
                    seen.holders.insert(safe(waiter), safe(holder));
                }
                ["wait", thread, reason, holder, ref stack @ ..] => {
                    let mut lines = code.lines(stack);
                    seen.standstill.waits.extend(lines.next().map(|line| Wait {
                        thread: safe(thread),
                        line,
                        caller: lines.next(),
                        reason: safe(reason),
                        holder: safe(holder),
                    }));
                }
                ["idle", thread] => seen.standstill.idle_in_a_pool.push(safe(thread)),
                ["window"] => seen.standstill.has_a_window = true,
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
