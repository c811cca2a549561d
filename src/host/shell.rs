//! Command lines for the system's shell.

use std::process::Command;

use crate::words::as_text;

#[cfg(unix)]
pub fn command(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.arg("-c").arg(line);
    command
}

#[cfg(windows)]
pub fn command(line: &str) -> Command {
    use std::os::windows::process::CommandExt;

    // `cmd` reads `./life` as the command `.` with the option `/life`.
    let program = line.split(' ').next().unwrap_or_default();
    let line = match program.starts_with("./") {
        true => line.replacen(program, &program.replace('/', "\\"), 1),
        false => line.to_owned(),
    };
    let mut command = Command::new("cmd");
    // `/D` keeps the user's AutoRun commands from running first.
    command.raw_arg(format!("/D /S /C \"{line}\""));
    command
}

/// Quotes a word, so that the shell passes the word on as one unchanged argument.
pub fn quote(word: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "._-/:,".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if cfg!(windows) {
        // `cmd` expands `%NAME%` even inside quotes, so each `%` is escaped outside them.
        format!("\"{}\"", word.replace('"', "\"\"").replace('%', "\"^%\""))
    } else {
        // `try_quote` fails only for a NUL character, which no argument can hold.
        shlex::try_quote(word).unwrap_or_default().into_owned()
    }
}

/// Like `quote`, for a command that will be printed. Control characters are written as octal escapes.
pub fn quote_to_show(word: &str) -> String {
    let is_safe = |character: char| as_text(&character.to_string()) == character.to_string();
    if word.chars().all(is_safe) || cfg!(windows) {
        return as_text(&quote(word));
    }
    let characters: Vec<char> = word.chars().collect();
    let quote_part = |part: &[char]| {
        let text = String::from_iter(part);
        let octal: String = text.bytes().map(|byte| format!("\\{byte:03o}")).collect();
        if is_safe(part[0]) {
            quote(&text)
        } else if text.ends_with('\n') {
            // Not every shell knows `$'...'`, but `$(printf ...)` would drop a final newline.
            format!("$'{octal}'")
        } else {
            format!("\"$(printf '{octal}')\"")
        }
    };
    let parts = characters.chunk_by(|&a, &b| is_safe(a) == is_safe(b));
    parts.map(quote_part).collect()
}

/// Like `quote`, for a word that follows `start`, which may have left a quotation mark open.
pub fn quote_after(start: &str, word: &str) -> String {
    let quoted = quote(word);
    match open_quote(start) {
        Some(mark) if quoted != word => format!("{mark}{quoted}{mark}"),
        _ => quoted,
    }
}

/// Returns `true` if the shell has no command of that name. Returns `false` if the shell cannot start.
pub fn lacks(name: &str) -> bool {
    let finder = if cfg!(windows) { "where" } else { "command -v" };
    let found = command(&format!("{finder} {}", quote(name))).output();
    found.is_ok_and(|found| !found.status.success())
}

/// Returns the quotation mark that is still open at the end of `start`.
fn open_quote(start: &str) -> Option<char> {
    let mut open = None;
    let mut letters = start.chars();
    while let Some(letter) = letters.next() {
        match (open, letter) {
            (None | Some('"'), '\\') if cfg!(unix) => drop(letters.next()),
            (None, '\'') if cfg!(unix) => open = Some(letter),
            (None, '"') => open = Some(letter),
            (Some(mark), _) if mark == letter => open = None,
            _ => {}
        }
    }
    open
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_word_reaches_the_program_whole_inside_any_quotes() {
        let word = r#"a b'c"d $(echo no) `echo no` \ {x};"#;
        let line = r#"printf '%s\n' {x} '<{x}>' "it's {x}" \'{x}"#;
        let filled = line
            .split_inclusive("{x}")
            .fold(String::new(), |filled, part| {
                let start = filled + part.strip_suffix("{x}").unwrap();
                format!("{start}{}", quote_after(&start, word))
            });
        let output = command(&filled).output().unwrap();
        let expected = format!("{word}\n<{word}>\nit's {word}\n'{word}\n");
        assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
    }
}
