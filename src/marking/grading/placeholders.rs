//! `{board}`, `{generations}` and the other words that are filled in for each run.

use crate::format::layout::{Number, Task};
use crate::host::shell;
use crate::life::Named;

const BOARD: &str = "board";
const NUMBERS: [Number; 4] = [
    Number::Generations,
    Number::Rows,
    Number::Columns,
    Number::Threads,
];

/// Each placeholder, with the other names that people write for it by mistake.
const OTHER_NAMES: [(&str, &[&str]); 5] = [
    (BOARD, &["file", "input", "grid", "filename"]),
    (
        "generations",
        &["gens", "gen", "steps", "iterations", "count"],
    ),
    ("rows", &["height"]),
    ("columns", &["cols", "col", "width"]),
    ("threads", &["workers", "nthreads"]),
];

/// Returns each word in braces, with the position of its `{`. A shell variable such as `${HOME}` is
/// skipped.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices('{').filter_map(|(start, _)| {
        let (word, _) = text[start + 1..].split_once('}')?;
        let is_word = word.chars().all(|it| it.is_alphabetic() || it == '_');
        (is_word && !text[..start].ends_with('$')).then_some((start, word))
    })
}

pub(crate) fn has(text: &str, number: Number) -> bool {
    words(text).any(|(_, word)| word == number.name())
}

/// Refuses a word that is nearly a placeholder, such as `{cols}`. Other braces, as in an awk program,
/// are allowed.
pub(crate) fn check(text: &str) -> Result<(), String> {
    for (_, word) in words(text) {
        let lower = word.to_lowercase();
        let is_meant = |(name, others): &&(&str, &[&str])| {
            strsim::osa_distance(&lower, name) <= name.len() / 4 || others.contains(&&*lower)
        };
        if let Some((name, _)) = OTHER_NAMES.iter().find(is_meant).filter(|it| it.0 != word) {
            return Err(format!("{{{word}}} is not filled in; write {{{name}}}"));
        }
    }
    Ok(())
}

/// Fills in a text that no shell will read, so nothing is quoted.
pub(super) fn fill_text(text: &str, board_name: &str, task: Task) -> String {
    fill(text, task, |_| board_name.to_owned())
}

/// Fills in a shell command. The board's name is quoted so that it stays one word, even between the
/// command's own quotes.
pub(super) fn fill_command(line: &str, board_name: &str, task: Task) -> String {
    // Without `./`, a name that begins with `-` would be taken for an option.
    let folder = if board_name.starts_with('-') {
        "./"
    } else {
        ""
    };
    let word = format!("{folder}{board_name}");
    fill(line, task, |before| shell::quote_after(before, &word))
}

/// Fills in every placeholder. The function `board` is given the text before a `{board}`, and returns
/// the replacement.
fn fill(text: &str, task: Task, board: impl Fn(&str) -> String) -> String {
    let mut filled = String::new();
    let mut copied = 0;
    for (start, word) in words(text) {
        let value = match NUMBERS.iter().find(|number| number.name() == word) {
            Some(&number) => task.value(number).to_string(),
            None if word == BOARD => board(&text[..start]),
            None => continue,
        };
        filled += &text[copied..start];
        filled += &value;
        copied = start + word.len() + "{}".len();
    }
    filled + &text[copied..]
}
