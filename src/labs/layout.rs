//! The size of the screen, and helpers that lay text out for it.

use crate::words::{as_text, wrap};

/// The lines that a system may fill. The goal, the last step and the prompt bring the total to 24.
pub(super) const SCREEN_LINES: usize = 21;
pub(super) const SCREEN_WIDTH: usize = 80;

/// Returns `text` indented and wrapped.
pub(crate) fn paragraph(text: &str) -> String {
    wrap(&format!("  {text}"))
}

/// Returns a line of a program, made safe for a terminal.
pub(super) fn shown_line(line: &str) -> String {
    as_text(line.replace('\t', "  ").trim_end())
}
