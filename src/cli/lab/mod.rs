//! `threadlife lab`: break a threaded Life on purpose, see why it fails, and repair it.

mod code_output;
mod many_seeds;
mod marks_file;
mod one_schedule;
mod opening;
mod options;
mod own_cell;
mod repairs;
mod search_progress;
mod setup;
mod sources;
mod terminal;

use self::options::LabCommand;
pub(super) use self::options::LabOptions;
use self::setup::LabSetup;
use super::{Exit, Failure, console};
use crate::host::signals;
use crate::labs::{self, GROUPS};

pub(super) fn run(options: &LabOptions) -> Result<Exit, Failure> {
    if let Some(LabCommand::OwnCell(options)) = &options.command {
        return own_cell::run(options);
    }
    let Some(name) = &options.name else {
        return list();
    };
    let lab = opening::open(name, options.fixed)?;
    options.check_suit(&lab)?;
    if !options.repair.is_empty() {
        return repairs::run(options, &lab);
    }
    if options.source {
        return sources::print_source(options, &lab);
    }
    let setup = LabSetup::new(options, &lab)?;
    match options.runs {
        _ if options.java => sources::print_java(&setup)?,
        Some(runs) => many_seeds::run(&setup, runs)?,
        None => one_schedule::run(&setup)?,
    }
    Ok(if signals::stop_is_requested() {
        Exit::Interrupted
    } else {
        Exit::Done
    })
}

fn list() -> Result<Exit, Failure> {
    let mut number = 0;
    let mut line = |name: &str, question: &str| {
        number += 1;
        format!("  {name:<19}{number:>2}. {question}\n")
    };
    let mut text = String::new();
    for (heading, entries) in GROUPS {
        text += &format!("{heading}\n");
        for entry in entries {
            text += &line(entry.name(), &entry.open(false).question);
        }
        text += "\n";
    }
    text += "Your own cell\n";
    text += &line(labs::own_cell::NAME, labs::own_cell::QUESTION);
    text += "\nRun one with `threadlife lab NAME`, or by its number. Add --step to be its\n\
             scheduler, or --all to try every schedule. To repair one that has a program,\n\
             save it with --source -o mine.java, edit that, and give it to --repair.";
    console::print(text)?;
    Ok(Exit::Done)
}
