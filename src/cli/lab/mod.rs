//! `threadlife lab`: break a threaded Life on purpose, and see why it fails.

mod many_seeds;
mod one_schedule;
mod options;
mod own_cell;
mod setup;
mod terminal;

use self::options::LabCommand;
pub(super) use self::options::LabOptions;
use self::setup::LabSetup;
use super::{Exit, Failure, console};
use crate::host::signals;
use crate::lab::{self, GROUPS};

pub(super) fn run(options: &LabOptions) -> Result<Exit, Failure> {
    if let Some(LabCommand::OwnCell(options)) = &options.command {
        return own_cell::run(options);
    }
    let Some(lab) = options.name else {
        return list();
    };
    options.check_suit(lab)?;
    if options.generations.is_some() && !lab.has_generations() {
        console::note(format!(
            "{} looks only at the start, so -g changes nothing",
            lab.name
        ));
    }
    let setup = LabSetup::new(options, lab)?;
    match options.runs {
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
    let line = |name: &str, question: &str| format!("  {name:<20}{question}\n");
    let mut text = String::new();
    for (heading, labs) in GROUPS {
        text += &format!("{heading}\n");
        text.extend(labs.iter().map(|lab| line(lab.name, lab.question)));
        text += "\n";
    }
    text += "Your own cell\n";
    text += &line(lab::own_cell::NAME, lab::own_cell::QUESTION);
    text += "\nRun one with `threadlife lab NAME`. Add --step to be its scheduler, --all to try\n\
             every schedule, or --fixed to see the fix.";
    console::print(text)?;
    Ok(Exit::Done)
}
