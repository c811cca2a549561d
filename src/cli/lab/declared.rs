//! The options that the labs declare for themselves.

use std::collections::BTreeMap;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::cli::Failure;
use crate::cli::options::values;
use crate::lab::{self, Lab, LabOption};

/// Those that were given, by name.
pub(super) struct OwnOptions(pub BTreeMap<&'static str, usize>);

fn declared_options() -> impl Iterator<Item = (&'static Lab, &'static LabOption)> {
    lab::all().flat_map(|lab| lab.options.iter().map(move |option| (lab, option)))
}

impl Args for OwnOptions {
    fn augment_args(command: Command) -> Command {
        command.args(declared_options().map(|(_, option)| {
            Arg::new(option.name)
                .long(option.name)
                .value_name("N")
                .help(format!("{} [default: {}]", option.help, option.default))
                .value_parser(values::amount)
                .allow_negative_numbers(true)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        OwnOptions::augment_args(command)
    }
}

impl FromArgMatches for OwnOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<OwnOptions, clap::Error> {
        let names = declared_options().map(|(_, option)| option.name);
        let given = names.filter_map(|name| Some((name, *matches.get_one(name)?)));
        Ok(OwnOptions(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = OwnOptions::from_arg_matches(matches)?;
        Ok(())
    }
}

impl OwnOptions {
    pub fn check_are_for(&self, lab: &Lab) -> Result<(), Failure> {
        for (owner, option) in declared_options() {
            if self.0.contains_key(option.name) && !lab.options.contains(option) {
                let problem = format!("--{} is for the {} lab", option.name, owner.name);
                return Err(Failure::Usage(format!("{problem}; leave it out")));
            }
        }
        Ok(())
    }
}
