//! The marks that office programs leave in place of cells or numbers. A line with such a mark is
//! damaged data, even though the line looks like a title or a comment.

use super::pairs;
use crate::format::text::integer;

/// Each character that a word processor writes, and the keys that were typed for it.
const CORRECTIONS: [(char, &str); 9] = [
    ('…', "..."),
    ('⋯', "..."),
    ('‥', ".."),
    ('—', "---"),
    ('―', "---"),
    ('–', "--"),
    ('‒', "-"),
    ('−', "-"),
    ('×', "x"),
];

const MISSING_VALUES: [&str; 6] = ["n/a", "na", "<na>", "nan", "none", "null"];

/// Returns the line as it may have been typed, if a word processor seems to have corrected it.
pub(crate) fn uncorrected(line: &str) -> Option<String> {
    let mut typed = None;
    for (corrected, keys) in CORRECTIONS {
        if line.contains(corrected) {
            let so_far = typed.as_deref().unwrap_or(line);
            typed = Some(so_far.replace(corrected, keys));
        }
    }
    typed
}

/// Returns `true` if `text` begins with a spreadsheet's error, such as `#N/A` or `#REF!`. Each language
/// has its own names for these errors, so they are recognised by their shape.
pub(crate) fn starts_with_error(text: &str) -> bool {
    let word = pairs::words(text).next().unwrap_or_default();
    let is_in_capitals = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    let has_mark = word.ends_with(['!', '?']) || word.contains('/');
    // The German and Dutch names for `#N/A` have no `!`, `?` or `/`.
    (word.starts_with('#') && is_in_capitals && has_mark) || ["#NV", "#NB"].contains(&word)
}

/// Returns `true` for a line of numbers in which some or all are missing, such as `#N/A,2`.
pub(crate) fn has_missing_number(line: &str) -> bool {
    let is_missing = |word: &str| {
        // A column that is too narrow shows `###`.
        let is_hidden = word.starts_with("##") && line.contains([',', ';', '\t']);
        let is_named = MISSING_VALUES
            .iter()
            .any(|it| it.eq_ignore_ascii_case(word));
        is_hidden || is_named || word.starts_with("Err:") || starts_with_error(word)
    };
    let is_number = |word: &str| integer(word.as_bytes()).is_some();
    let mut others = pairs::words(line).filter(|word| !is_number(word));
    others.next().is_some_and(is_missing) && others.all(is_missing)
}
