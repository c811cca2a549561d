//! Watching the messages: the log, the trace files, and the game in the terminal.
//!
//! Start reading at the `Export` trait in `trace/export.rs`. A new export implements that trait, and
//! is listed in `trace/format.rs`. The `play` module is `threadlife play`, and starts in
//! `play/event_loop.rs`.

pub(crate) mod play;
pub(crate) mod trace;
