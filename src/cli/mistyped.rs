//! A first word that is neither a command nor a file.

use std::ffi::OsStr;
use std::path::Path;

use clap::{CommandFactory, Subcommand};

use super::{Cli, Command, Failure};
use crate::format::Pattern;
use crate::lab;
use crate::words::as_text;

/// Jaro's measure, at which clap too makes a suggestion.
const LEAST_LIKENESS: f64 = 0.7;

/// A word with a dot or a slash is left for the reader of files.
pub(super) fn check(word: &OsStr) -> Result<(), Failure> {
    let text = word.to_string_lossy();
    let is_bare = !text.starts_with('-') && !text.contains(['.', '/', '\\']);
    if !is_bare || text == "help" || Command::has_subcommand(&text) {
        return Ok(());
    }
    let is_missing = matches!(Path::new(word).try_exists(), Ok(false));
    if !is_missing {
        return Ok(());
    }
    let program = Cli::command();
    let mut commands: Vec<&str> = program.get_subcommands().map(|it| it.get_name()).collect();
    commands.push("help");
    let advice = match nearest(&text, &commands) {
        Some(words) => format!("did you mean `threadlife {}`?", as_text(&words)),
        None => format!("the commands are {}", commands.join(", ")),
    };
    Err(Failure::Usage(format!(
        "{}: no such command or file; {advice}",
        as_text(&text)
    )))
}

/// Among the commands, the labs, the patterns and the files here. Of equals, the earliest.
fn nearest(word: &str, commands: &[&str]) -> Option<String> {
    let with = |prefix: &'static str| move |name: &str| (prefix, name.to_owned());
    let labs = lab::all().map(|lab| lab.name).chain([lab::own_cell::NAME]);
    let files = std::fs::read_dir(".").into_iter().flatten().flatten();
    let files = files.filter(|entry| entry.path().is_file());
    let mut names: Vec<(&str, String)> = commands.iter().copied().map(with("")).collect();
    names.extend(labs.map(with("lab ")));
    names.extend(
        Pattern::all()
            .iter()
            .map(Pattern::name)
            .map(with("--pattern ")),
    );
    names.extend(files.map(|entry| with("")(&entry.file_name().to_string_lossy())));

    let word = word.to_lowercase();
    let likeness = |name: &str| strsim::jaro(&word, &name.to_lowercase());
    let best = names
        .into_iter()
        .rev()
        .max_by(|a, b| likeness(&a.1).total_cmp(&likeness(&b.1)));
    let (prefix, name) = best.filter(|(_, name)| likeness(name) > LEAST_LIKENESS)?;
    Some(format!("{prefix}{name}"))
}
