//! Race detectors. A detector looks inside a running program for data races, for its use of threads,
//! and for the lines at which it hangs. There is a detector for each language, and no detector knows of
//! boards.
//!
//! To use a detector, pick it from `candidates`, and `install` it in a `Workspace`. That gives a `Kit`,
//! under which the program is built and run. Then `read_report` returns a `DetectorReport`.
//!
//! The messages and the manual call a detector a "watcher", and a run under a detector a "watched run".

mod c;
mod candidates;
mod detector;
mod go;
mod java;
mod kit;
mod python;
mod report;
mod report_file;
mod rust;
mod sanitizer;
mod steps;
mod tools;

pub(super) use self::candidates::{Unwatched, candidates, with_each};
pub(super) use self::detector::{RaceDetector, RaceSearch, RunPlan};
pub(super) use self::kit::Kit;
pub(super) use self::report::{
    Crash, CrashKind, DataRace, DetectorReport, RacingAccess, SourceLine, Standstill, Stopped,
    ThreadUse, Wait,
};
pub(super) use self::rust::file_with_unsafe;
