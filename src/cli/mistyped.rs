//! Typos on the command line that we can explain better than clap can.

use std::ffi::OsStr;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use super::{Cli, Command, Failure};
use crate::format::{Pattern, parse_count};
use crate::labs;
use crate::words::as_text;

/// The Jaro similarity above which a name is suggested. clap uses the same threshold.
const LEAST_LIKENESS: f64 = 0.7;

/// Explains an unexpected extra argument. For any other error, clap prints its own message and exits.
pub(super) fn explain(error: clap::Error) -> Failure {
    let words = std::env::args_os().map(|word| as_text(&word.to_string_lossy()));
    let words: Vec<String> = words.collect();
    // Parse again with cleaned arguments. The error quotes an argument, whose control characters must
    // not reach the terminal.
    let error = Cli::try_parse_from(&words).err().unwrap_or(error);
    let extra = match error.kind() {
        ErrorKind::ArgumentConflict => error.get(ContextKind::InvalidSubcommand),
        ErrorKind::UnknownArgument => error.get(ContextKind::InvalidArg),
        _ => None,
    };
    let command = words.get(1).filter(|word| Command::has_subcommand(word));
    let command = command.map_or("run", String::as_str);
    let extra = extra.map(ToString::to_string);
    if let Some(extra) = extra
        .as_ref()
        .filter(|it| command == "races" && !it.starts_with('-'))
    {
        return Failure::Usage(format!(
            "races takes one path; if {extra} is the program's own argument, write -- before it"
        ));
    }
    let Some(extra) =
        extra.filter(|it| !it.starts_with('-') && ["run", "stress", "play"].contains(&command))
    else {
        error.exit()
    };
    Failure::Usage(if Command::has_subcommand(&extra) {
        format!("{extra} is a command, and must come first: threadlife {extra} ...")
    } else if parse_count(&extra).is_some() && command != "play" {
        format!("{extra} needs an option before it; for that many generations, write -g {extra}")
    } else if command == "play" {
        format!("{extra} is a second board, and play takes one; to save there, write -o {extra}")
    } else {
        format!(
            "{extra} is a second board, and {command} takes one; to save there, write -o {extra}, \
             and to mark it as an answer, use `threadlife check`"
        )
    })
}

/// Returns an error, with a suggestion, if `word` is neither a command nor an existing file. A word
/// with a dot or a slash is accepted here, and the code that reads files reports any problem.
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

/// Returns the arguments for the command, lab, pattern or file whose name is most like `word`. In a
/// tie, the earlier name wins.
fn nearest(word: &str, commands: &[&str]) -> Option<String> {
    let with = |prefix: &'static str| move |name: &str| (prefix, name.to_owned());
    let labs = labs::all()
        .map(|lab| lab.name())
        .chain([labs::own_cell::NAME]);
    let files = std::fs::read_dir(".").into_iter().flatten().flatten();
    let files = files.filter(|entry| entry.path().is_file());
    let mut names: Vec<(&str, String)> = commands.iter().copied().map(with("")).collect();
    names.extend(labs.map(with("lab ")));
    let patterns = Pattern::all().iter().map(Pattern::name);
    names.extend(patterns.map(with("--pattern ")));
    names.extend(files.map(|entry| with("")(&entry.file_name().to_string_lossy())));

    let word = word.to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        // Jaro similarity gives a low score to a short word with two letters swapped.
        let is_one_slip = name.len() == word.len() && strsim::osa_distance(&word, &name) == 1;
        strsim::jaro(&word, &name).max(if is_one_slip { 0.9 } else { 0.0 })
    };
    let best = names
        .into_iter()
        .rev()
        .max_by(|a, b| likeness(&a.1).total_cmp(&likeness(&b.1)));
    let (prefix, name) = best.filter(|(_, name)| likeness(name) > LEAST_LIKENESS)?;
    Some(format!("{prefix}{name}"))
}
