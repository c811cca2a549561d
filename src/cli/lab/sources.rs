//! `--source` and `--java`: a lab's program as text.

use super::code_output::print_or_save;
use super::options::LabOptions;
use super::setup::LabSetup;
use crate::cli::{Exit, Failure};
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
    if lab.program.can_exit() && options.runs.is_some() {
        return Err(Failure::Usage(
            "this program calls System.exit, which would end all the runs at once; leave out --runs".to_owned(),
        ));
    }
    let java = lab.java(&setup.experiment(setup.start.seed()), options.runs);
    print_or_save(&java, options.output.as_deref(), &options.files_read())
}
