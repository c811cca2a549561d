//! Watching the messages: the log, the trace files, and the game in the terminal.
//!
//! Begin with `trace/format.rs`. Each export is a value that is handed every event, and a new export
//! goes beside the others in `trace`. `play` is `threadlife play`, and starts in `play/event_loop.rs`.

pub(crate) mod play;
pub(crate) mod trace;
