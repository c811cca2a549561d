//! Shows another program's output, so that the output cannot control the terminal or look like our own
//! words.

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

/// Returns `title`, followed by each line after a `|`, or `None` if `lines` is empty. The lines must
/// come from `safe_line`.
pub(crate) fn quoted(title: &str, lines: &[String]) -> Option<String> {
    let quoted: String = lines.iter().map(|line| format!("\n  | {line}")).collect();
    (!lines.is_empty()).then(|| format!("{title}{quoted}"))
}
