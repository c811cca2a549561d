//! `--source` and `--java`: a lab's program as text.

use std::path::Path;

use super::options::LabOptions;
use super::setup::LabSetup;
use crate::cli::{Exit, Failure, console, input, saving};
use crate::host::replacement;
use crate::labs::Lab;

pub(super) fn print_source(options: &LabOptions, lab: &Lab) -> Result<Exit, Failure> {
    let source = options.program_of(lab)?.source();
    print_or_save(&source, options.output.as_deref(), &options.files_read())?;
    Ok(Exit::Done)
}

pub(super) fn print_java(setup: &LabSetup) -> Result<(), Failure> {
    let options = setup.options;
    let lab = options.program_of(setup.lab)?;
    if lab.program.goes_on_for_ever() && options.runs.is_some_and(|runs| runs > 1) {
        return Err(Failure::Usage(
            "this program is meant to go on for ever, so a second run would never begin; leave out --runs".to_owned(),
        ));
    }
    let java = lab.java(&setup.experiment(setup.start.seed()), options.runs);
    print_or_save(&java, options.output.as_deref(), &options.files_read())
}

/// A file that is already there may hold a student's work, so it is kept as a backup.
pub(super) fn print_or_save(
    code: &str,
    output: Option<&Path>,
    in_use: &[&Path],
) -> Result<(), Failure> {
    let Some(path) = output.filter(|path| !input::is_dash(path)) else {
        return console::print(code.trim_end());
    };
    input::check_is_unused(path, in_use)?;
    replacement::check_writable(path).map_err(|problem| Failure::refused(path, problem))?;
    let is_the_same = path.is_file() && std::fs::read(path).is_ok_and(|old| old == code.as_bytes());
    if !is_the_same {
        saving::keep(path, "other code")?;
    }
    saving::save_report(path, |out| out.write_all(code.as_bytes()))
}
