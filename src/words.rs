//! Small pieces of English.

/// `1 cell`, `2 cells`.
pub(crate) fn plural(count: u64, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

/// A short label for an axis: `0.5`, `250`, `1.5k`, `20M`, `3e15`.
#[cfg(feature = "cli")]
pub(crate) fn compact(number: f64) -> String {
    let short = |number: f64| (number * 1e4).round() / 1e4;
    match number.round() {
        1e12.. => format!("{:e}", (number / 1e6).round() * 1e6),
        1e9.. => format!("{}G", short(number / 1e9)),
        1e6.. => format!("{}M", short(number / 1e6)),
        1e3.. => format!("{}k", short(number / 1e3)),
        _ => short(number).to_string(),
    }
}

#[cfg(feature = "cli")]
pub(crate) fn sentence(clause: &str) -> String {
    let mut rest = clause.chars();
    let first = String::from_iter(rest.next().into_iter().flat_map(char::to_uppercase));
    format!("{first}{}.", rest.as_str())
}

/// Wraps to 80 columns. Each line keeps its indent.
#[cfg(feature = "cli")]
pub(crate) fn wrap(text: &str) -> String {
    let wrap_line = |line: &str| {
        let indent = &line[..line.len() - line.trim_start().len()];
        let options = textwrap::Options::new(80).subsequent_indent(indent);
        textwrap::fill(
            line,
            options.word_splitter(textwrap::WordSplitter::NoHyphenation),
        )
    };
    text.lines().map(wrap_line).collect::<Vec<_>>().join("\n")
}

/// Makes text safe to print. Each character that could end a line or drive a terminal becomes an
/// escape.
pub(crate) fn as_text(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        let steers = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || steers {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// `1,234,567`.
#[cfg(feature = "cli")]
pub(crate) fn with_commas(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// The first `width` characters, with a mark if there were more.
pub(crate) fn clipped(text: &str, width: usize) -> String {
    match text.chars().nth(width) {
        Some(_) => text.chars().take(width - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// `11.6 MB`.
#[cfg(feature = "cli")]
pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}
