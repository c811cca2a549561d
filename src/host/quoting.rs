//! Showing what another program wrote, so that it cannot drive the terminal or pass for our words.

use anstream::adapter::strip_str;

use crate::words::{as_text, clipped};

const LONGEST_LINE: usize = 200;

/// Removes colours, spells out the characters that cannot be seen, and cuts a long line.
pub(crate) fn safe_line(line: &str) -> String {
    let line = clipped(line, 10 * LONGEST_LINE)
        .replace('\0', "\\0")
        .replace('\t', "    ");
    as_text(&clipped(&strip_str(&line).to_string(), LONGEST_LINE))
}

/// The lines under `title`, each after a `|`. They come from `safe_line`. `None` if there are none.
pub(crate) fn quoted(title: &str, lines: &[String]) -> Option<String> {
    let quoted: String = lines.iter().map(|line| format!("\n  | {line}")).collect();
    (!lines.is_empty()).then(|| format!("{title}{quoted}"))
}
