//! A lab's file also holds the lab's fix. The fix adds the lines that begin with `//+ `, and deletes the
//! lines that end with ` //-`.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    None,
    Added,
    Deleted,
}

#[derive(Clone)]
pub(super) struct Line {
    /// The line without its `//+` or `//-` mark.
    pub text: String,
    pub change: Change,
}

impl Line {
    pub fn read(written: &str) -> Line {
        let code = written.trim_start();
        let indent = &written[..written.len() - code.len()];
        let (text, change) = if let Some(added) = code.strip_prefix("//+ ") {
            (format!("{indent}{added}"), Change::Added)
        } else if let Some(deleted) = written.trim_end().strip_suffix(" //-") {
            (deleted.to_owned(), Change::Deleted)
        } else {
            (written.to_owned(), Change::None)
        };
        Line { text, change }
    }

    pub fn is_in(&self, is_fixed: bool) -> bool {
        self.change
            != if is_fixed {
                Change::Deleted
            } else {
                Change::Added
            }
    }
}

/// Returns the text of the broken or the fixed version, as a student gets that version.
pub(super) fn version(lines: &[Line], is_fixed: bool) -> String {
    let kept = lines.iter().filter(|line| line.is_in(is_fixed));
    kept.map(|line| format!("{}\n", line.text)).collect()
}

/// Like `version`, but leaves the other version's lines blank, so that line numbers match the file.
pub(super) fn version_in_place(lines: &[Line], is_fixed: bool) -> String {
    let line = |line: &Line| match line.is_in(is_fixed) {
        true => format!("{}\n", line.text),
        false => "\n".to_owned(),
    };
    lines.iter().map(line).collect()
}
