//! Writing options back as words, for a command that the user can paste.

use std::path::Path;

use crate::host::shell::quote_to_show;

/// Returns `--name VALUE` for each of the `values`, quoted for a shell.
pub fn flags(name: &str, values: impl IntoIterator<Item = impl ToString>) -> String {
    let flag = |value: String| {
        let gap = if value.starts_with('-') { '=' } else { ' ' };
        format!("--{name}{gap}{}", quote_to_show(&value))
    };
    let values = values.into_iter().map(|value| value.to_string());
    Vec::from_iter(values.map(flag)).join(" ")
}

/// Returns the path as a word that cannot be taken for an option.
pub fn path_as_word(path: &Path) -> String {
    let text = path.display().to_string();
    let start = if text.starts_with('-') { "./" } else { "" };
    quote_to_show(&format!("{start}{text}"))
}
