//! The first lines of what a program wrote, made safe to show.

use anstream::adapter::strip_str;

use crate::words::as_text;

const MOST_LINES: usize = 14;
const LONGEST_LINE: usize = 200;

#[derive(Clone, Default)]
pub(super) struct Excerpt {
    lines: Vec<String>,
    /// The line that most likely names the cause.
    pub headline: Option<String>,
}

impl Excerpt {
    /// Paths are shown without `folder`, which will be gone.
    pub fn of(bytes: &[u8], folder: &str) -> Excerpt {
        let text = String::from_utf8_lossy(bytes);
        let written = text.lines().filter(|line| !line.trim().is_empty());
        let show = |line: &str| safe(&line.replace(folder, ""));
        let mut lines: Vec<String> = written.clone().take(MOST_LINES).map(show).collect();
        let cause = written.clone().take(1000).find(|line| names_a_cause(line));
        let headline = cause.map(show).or(lines.first().cloned());
        if written.clone().nth(MOST_LINES).is_some() {
            let later = headline.clone().filter(|line| !lines.contains(line));
            lines.push("...".to_owned());
            lines.extend(later);
        }
        Excerpt { lines, headline }
    }

    /// Under `title`, and set off from our own words. `None` if it wrote nothing.
    pub fn quoted(&self, title: &str) -> Option<String> {
        let lines: String = self
            .lines
            .iter()
            .map(|line| format!("\n  | {line}"))
            .collect();
        (!lines.is_empty()).then(|| format!("{title}{lines}"))
    }
}

/// Not a warning above it, nor the heading or the body of a traceback.
fn names_a_cause(line: &str) -> bool {
    let line = line.to_lowercase();
    let has_the_word = ["error", "exception", "panicked"]
        .iter()
        .any(|word| line.contains(word));
    has_the_word && !line.starts_with([' ', '\t']) && !line.trim_end().ends_with(':')
}

fn safe(line: &str) -> String {
    let plain = strip_str(line).to_string().replace('\t', "    ");
    let mut shown: String = plain.chars().take(LONGEST_LINE).collect();
    if shown.len() < plain.len() {
        shown += "...";
    }
    as_text(&shown)
}
