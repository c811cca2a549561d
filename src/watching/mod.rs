//! Watching the messages: the log, the trace files, and the game in the terminal.
//!
//! Begin with `trace/export.rs`. A new export implements that trait, and is named in `trace/format.rs`.
//! `play` is `threadlife play`, and starts in `play/event_loop.rs`.

pub(crate) mod play;
pub(crate) mod trace;
