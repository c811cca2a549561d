//! Taking over the terminal, and restoring it afterwards, even after a panic.

use std::io::{self, stdout};
use std::mem::ManuallyDrop;
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::{DefaultTerminal, Frame, Terminal};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in full-screen mode. The inner `Terminal` is never dropped, because its `Drop` reports
/// a failure with `eprintln!`, which panics after a hang-up.
pub(super) struct FullScreen(ManuallyDrop<DefaultTerminal>);

impl FullScreen {
    pub fn enter() -> io::Result<FullScreen> {
        // On a panic, restore the terminal first. Otherwise the panic's message would vanish with the
        // alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
        }));
        let screen = FullScreen(ManuallyDrop::new(Terminal::new(CrosstermBackend::new(
            stdout(),
        ))?));
        enable_raw_mode()?;
        IS_TAKEN.store(true, SeqCst);
        execute!(stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // Bracketed paste keeps pasted text from arriving as key presses. An old Windows console lacks
        // this mode, so the error is ignored.
        let _ = execute!(stdout(), EnableBracketedPaste);
        Ok(screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        // Hold the lock, so that another thread's panic cannot restore the terminal in the middle of a
        // frame.
        let _out = stdout().lock();
        if IS_TAKEN.load(SeqCst) {
            self.0.draw(draw).map(drop)
        } else {
            Ok(())
        }
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    let mut out = stdout().lock();
    if IS_TAKEN.swap(false, SeqCst) {
        // Errors are ignored, since these calls fail only if the terminal is gone.
        let _ = execute!(out, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = execute!(out, DisableBracketedPaste);
        let _ = disable_raw_mode();
    }
}
