//! The properties that a course can require, and how a program's `Findings` stand against them.

use strum::{IntoStaticStr, VariantArray};

use crate::marking::findings::{Findings, Races};

/// A property that a course can require, beyond right boards.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Requirement {
    RaceFree,
    Parallel,
}

/// The result of checking one requirement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing<'a> {
    Met,
    Failed,
    /// The text says why the requirement could not be checked.
    Unchecked(&'a str),
}

impl Findings {
    pub(super) fn standing(&self, requirement: Requirement) -> Standing<'_> {
        match requirement {
            Requirement::RaceFree => match &self.races {
                Races::Unknown(why) | Races::Doubted(_, why) => Standing::Unchecked(why),
                Races::NoneFound(_) => Standing::Met,
                Races::SpoiltByDelays | Races::Seen(_) => Standing::Failed,
            },
            Requirement::Parallel => match &self.threads {
                Err(why) => Standing::Unchecked(why),
                Ok(threads) if threads.is_serial() => Standing::Failed,
                Ok(_) => Standing::Met,
            },
        }
    }

    /// Returns a note on each check that could not be made, with the reason.
    pub(super) fn left_out(&self) -> Vec<String> {
        let mut left_out = Vec::new();
        match (&self.races, &self.threads) {
            (Races::Unknown(why), Err(same)) if why == same => {
                return vec![format!(
                    "no run was watched for races and threads, since {why}"
                )];
            }
            (Races::Unknown(why) | Races::Doubted(_, why), _) => left_out.push(format!(
                "we are not sure whether it has a data race, since {why}"
            )),
            _ => {}
        }
        // For a program that hangs, the count of threads does not matter.
        if let (Err(why), false) = (&self.threads, self.standstill.is_known()) {
            left_out.push(format!("its threads were not counted, since {why}"));
        }
        left_out
    }

    pub(super) fn names(&self) -> Vec<&'static str> {
        let all = [
            (self.has_a_race(), "data-race"),
            (self.is_serial(), "serial"),
        ];
        all.into_iter()
            .filter_map(|(is_found, name)| is_found.then_some(name))
            .collect()
    }
}
