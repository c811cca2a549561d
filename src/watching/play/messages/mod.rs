//! The view of the messages. The engine runs at full speed while its events are recorded, and
//! they are then revealed one by one, at the player's pace.

mod followed;
mod marks;
mod panel;
mod playback;
mod recorder;
mod stepping;
mod trace_file;

pub(super) use marks::{key_to_marks, mark};
pub(super) use panel::{NARROWEST_PANEL, draw_panel};
pub(super) use recorder::EventRecorder;
pub(crate) use stepping::MessageView;
pub(crate) use trace_file::PlayTraceFile;
