//! The real binary, end to end. The folders have the same names as those in `src`.

mod format;
mod harness;
mod host;
mod labs;
mod marking;
mod runs;
mod simulator;
#[cfg(unix)]
mod terminal;
#[path = "../common/watchdog.rs"]
mod watchdog;
mod watching;
#[cfg(windows)]
mod windows;
