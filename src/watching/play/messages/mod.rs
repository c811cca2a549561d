//! The message view. The engine runs at full speed while its events are recorded. The events are then
//! revealed one by one, at the player's pace.

mod playback;
mod trace_file;

use std::time::Instant;

pub(super) use self::playback::{Arrivals, CellProgress, CellStage, Playback, is_message_of};
pub(crate) use self::trace_file::PlayTraceFile;
use crate::life::Size;
use crate::words::with_commas;

/// The speeds, in messages of the followed cell per second. An index past the last entry means no
/// speed limit.
const SPEEDS: [u32; 10] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
/// The largest board that can be recorded. The events of a generation take about 2.5 kB per cell.
const MOST_CELLS: usize = 1 << 16;

pub(crate) struct MessageView {
    pub(super) is_open: bool,
    /// The current recording. A recording is played to its end even if the view is closed, since the
    /// engine has already run those generations.
    pub(super) playback: Option<Playback>,
    pub trace_file: Option<PlayTraceFile>,
    speed: usize,
    pub(super) last_tick: Instant,
    /// The fraction of the wait for the followed cell's next message that has passed, from 0 to 1.
    pub(super) waited: f64,
}

impl MessageView {
    pub fn new() -> MessageView {
        MessageView {
            is_open: false,
            playback: None,
            trace_file: None,
            speed: 1,
            last_tick: Instant::now(),
            waited: 0.0,
        }
    }

    /// Returns the speed in messages per second, or `None` for no limit.
    pub(super) fn speed(&self) -> Option<u32> {
        SPEEDS.get(self.speed).copied()
    }

    pub fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len());
    }

    pub fn start_the_clock(&mut self) {
        self.last_tick = Instant::now();
        self.waited = 0.0;
    }

    pub fn needs_events(&self) -> bool {
        self.is_open || self.trace_file.is_some()
    }

    pub fn has_events_to_reveal(&self) -> bool {
        self.playback.as_ref().is_some_and(|it| !it.is_over())
    }

    pub fn check_size(size: Size) -> Result<(), String> {
        if size.cells() <= MOST_CELLS {
            return Ok(());
        }
        let most = with_commas(MOST_CELLS as u64);
        Err(format!(
            "play can show the messages of at most {most} cells; use a smaller board"
        ))
    }
}
