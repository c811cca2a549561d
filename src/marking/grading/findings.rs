//! The findings on how a program got its boards: its data races, its use of threads, and where it hangs.

use strum::{IntoStaticStr, VariantArray};

use crate::marking::detectors::{
    DataRace, RaceSearch, SourceLine, Standstill, ThreadUse, file_with_unsafe,
};
use crate::marking::submission::Sources;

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

pub(super) struct Findings {
    pub races: Races,
    /// The error says why the threads could not be counted.
    pub threads: Result<ThreadUse, String>,
    /// True if `main` waited for other threads in some other way than a join.
    pub does_main_wait: bool,
    pub standstill: Standstill,
}

/// The result of a search for data races. The text in `Unknown` or `Doubted` says why we are not sure.
pub(super) enum Races {
    Unknown(String),
    NoneFound(RaceSearch),
    /// A race was seen, but synchronisation that the detector cannot see may prevent the race.
    Doubted(String),
    /// Holding threads up gave a wrong board. That shows a race, though not its lines.
    SpoiltByDelays,
    /// One race for each pair of lines.
    Seen(Vec<DataRace>),
}

impl Races {
    /// Returns the result for Rust, whose compiler rules out a data race in all but `unsafe` code.
    pub fn by_compiler(sources: &Sources) -> Races {
        match file_with_unsafe(sources) {
            Some(file) => Races::Unknown(format!(
                "{file} has `unsafe` code, in which the compiler cannot rule out a race"
            )),
            None => Races::NoneFound(RaceSearch::Compiler),
        }
    }
}

impl Findings {
    pub fn unknown(why: &str) -> Findings {
        Findings {
            races: Races::Unknown(why.to_owned()),
            threads: Err(why.to_owned()),
            does_main_wait: false,
            standstill: Standstill::default(),
        }
    }

    /// Merges in the findings of a `later` run. A known result is never replaced by an unknown result.
    pub fn add(&mut self, later: Findings) {
        let has_looked = |races: &Races| !matches!(races, Races::Unknown(_));
        if has_looked(&later.races) || !has_looked(&self.races) {
            self.races = later.races;
        }
        self.threads = match (&self.threads, later.threads) {
            (Ok(one), Ok(other)) => Ok(other.max(*one)),
            (Ok(one), Err(_)) => Ok(*one),
            (Err(_), other) => other,
        };
        self.does_main_wait |= later.does_main_wait;
        self.standstill = later.standstill;
    }

    /// Returns `true` if another run under a detector would add nothing.
    pub fn are_final(&self) -> bool {
        self.has_a_race() || matches!(self.races, Races::Doubted(_)) || self.standstill.is_known()
    }

    pub fn data_races(&self) -> &[DataRace] {
        match &self.races {
            Races::Seen(races) => races,
            _ => &[],
        }
    }

    pub fn has_a_race(&self) -> bool {
        self.standing(Requirement::RaceFree) == Standing::Failed
    }

    pub fn has_one_thread(&self) -> bool {
        self.threads.as_ref().is_ok_and(|threads| threads.most == 0)
    }

    pub fn is_serial(&self) -> bool {
        self.standing(Requirement::Parallel) == Standing::Failed
    }

    pub fn standing(&self, requirement: Requirement) -> Standing<'_> {
        match requirement {
            Requirement::RaceFree => match &self.races {
                Races::Unknown(why) | Races::Doubted(why) => Standing::Unchecked(why),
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
    pub fn left_out(&self) -> Vec<String> {
        let mut left_out = Vec::new();
        match (&self.races, &self.threads) {
            (Races::Unknown(why), Err(same)) if why == same => {
                return vec![format!(
                    "no run was watched for races and threads, since {why}"
                )];
            }
            (Races::Unknown(why) | Races::Doubted(why), _) => left_out.push(format!(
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

    pub fn names(&self) -> Vec<&'static str> {
        let all = [
            (self.has_a_race(), "data-race"),
            (self.is_serial(), "serial"),
        ];
        all.into_iter()
            .filter_map(|(is_found, name)| is_found.then_some(name))
            .collect()
    }

    /// Returns the lines that take part in a race or a hang, sorted and with no repeats.
    pub fn lines(&self) -> Vec<&SourceLine> {
        let racing = self.data_races().iter().flat_map(DataRace::lines);
        let mut lines: Vec<&SourceLine> = racing.collect();
        for wait in &self.standstill.waits {
            lines.push(&wait.line);
            lines.extend(&wait.caller);
        }
        lines.sort();
        lines.dedup();
        lines
    }
}
