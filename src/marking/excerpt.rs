//! A program's output, cut to a size that can be kept, and made safe to show.

use std::sync::Arc;

use crate::host::quoting::{quoted, safe_line};

/// The number of bytes that are kept from each end of a long output.
const MOST_BYTES: usize = 100_000;
const FIRST_LINES: usize = 14;
const LAST_LINES: usize = 4;

/// Java and ThreadSanitizer print these notices only because of us, so they are hidden from students.
const OUR_NOTICES: [&str; 2] = [
    "Picked up JAVA_TOOL_OPTIONS",
    "ThreadSanitizer:DEADLYSIGNAL",
];

/// A resource that the OS has run out of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shortage {
    Threads,
    Memory,
    Disk,
}

/// The messages with which C's library, the shell, Java, Python and Go report a shortage, in lower case.
const SHORTAGES: [(&str, Shortage); 10] = [
    ("resource temporarily unavailable", Shortage::Threads),
    ("cannot fork", Shortage::Threads),
    ("unable to create native thread", Shortage::Threads),
    ("can't start new thread", Shortage::Threads),
    ("failed to create new os thread", Shortage::Threads),
    ("cannot allocate memory", Shortage::Memory),
    ("insufficient memory", Shortage::Memory),
    ("killed signal terminated program", Shortage::Memory),
    ("no space left on device", Shortage::Disk),
    ("disk quota exceeded", Shortage::Disk),
];

#[derive(Clone, Default)]
pub(super) struct Excerpt {
    /// The bytes as they were written, but without the middle of a long output.
    pub bytes: Arc<[u8]>,
    /// The temporary folder in which the program ran. `text` removes this prefix from every path.
    folder: String,
}

impl Excerpt {
    pub fn of(bytes: &[u8], folder: String) -> Excerpt {
        let bytes = match bytes.len().checked_sub(2 * MOST_BYTES) {
            Some(left_out @ 1..) => {
                let gap = format!("\n[{left_out} bytes are left out here]\n");
                let (start, end) = (&bytes[..MOST_BYTES], &bytes[MOST_BYTES + left_out..]);
                [start, gap.as_bytes(), end].concat().into()
            }
            _ => bytes.into(),
        };
        Excerpt { bytes, folder }
    }

    pub fn text(&self) -> String {
        let text = String::from_utf8_lossy(&self.bytes).replace(&self.folder, "");
        let lines = text.split_inclusive('\n');
        lines
            .filter(|line| !OUR_NOTICES.iter().any(|notice| line.starts_with(notice)))
            .collect()
    }

    pub fn shortage(&self) -> Option<Shortage> {
        let text = self.text().to_lowercase();
        let found = SHORTAGES.iter().find(|(words, _)| text.contains(words));
        found.map(|&(_, shortage)| shortage)
    }

    pub fn lines(&self) -> Vec<String> {
        let text = self.text();
        text.lines()
            .filter(|line| !line.trim().is_empty())
            .map(safe_line)
            .collect()
    }

    /// Returns the line that most likely names the cause of a failure.
    pub fn headline(&self) -> Option<String> {
        let lines = self.lines();
        let cause = lines.iter().find(|line| names_a_cause(line));
        cause.or(lines.first()).cloned()
    }

    /// Returns the lines under `title`, set off from our own words, or `None` if the output is empty.
    /// The middle of a long output is left out, except for the `headline`.
    pub fn quoted(&self, title: &str) -> Option<String> {
        let mut lines = self.lines();
        if lines.len() > FIRST_LINES + LAST_LINES + 2 {
            let middle = FIRST_LINES..lines.len() - LAST_LINES;
            let hidden = self
                .headline()
                .filter(|it| !lines[..middle.start].contains(it));
            let hidden = hidden.filter(|it| !lines[middle.end..].contains(it));
            let dots = || "...".to_owned();
            let gap = hidden.map_or(vec![dots()], |cause| vec![dots(), cause, dots()]);
            lines.splice(middle, gap);
        }
        quoted(title, &lines)
    }
}

/// Returns `true` if the line names an error. Warnings, and the body of a traceback, do not count.
fn names_a_cause(line: &str) -> bool {
    let line = line.to_lowercase();
    let has_the_word = ["error", "exception", "panicked"]
        .iter()
        .any(|word| line.contains(word));
    has_the_word && !line.starts_with([' ', '\t']) && !line.trim_end().ends_with(':')
}
