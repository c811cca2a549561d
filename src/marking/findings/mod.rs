//! The data races, threads and hangs that the detectors found in one program, and the text that
//! describes them. Both `grade` and `races` use this module.

pub(super) mod advice;
pub(super) mod races;
mod standstill;

use crate::marking::detectors::{
    DataRace, DetectorReport, RaceSearch, SourceLine, Standstill, ThreadUse, file_with_unsafe,
};
use crate::marking::submission::Sources;

pub(super) const TOO_SLOW: &str =
    "the watched run had to be stopped before its threads had shared any work";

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
    /// Races were seen, but synchronisation that the detector cannot see may prevent them.
    Doubted(Vec<DataRace>, String),
    /// Holding threads up gave a wrong result. That shows a race, though not its lines.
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

    /// Returns the findings of one run. `why_cut_short` is given for a run that failed. Such a run shows
    /// little, since the program may never have started its threads.
    pub fn of_run(seen: DetectorReport, why_cut_short: Option<String>) -> Findings {
        let threads = match (seen.threads, why_cut_short.clone().or(seen.why_uncounted)) {
            (Some(threads), _) if !threads.is_serial() => Ok(threads),
            (_, Some(why)) => Err(why),
            (Some(threads), None) => Ok(threads),
            (None, None) => Err(TOO_SLOW.to_owned()),
        };
        let races = one_for_each_pair_of_lines(seen.races);
        // Synchronisation that we cannot see can prevent a race, but cannot cause one. So `doubt`
        // matters only if a race was seen.
        let races = match (races.is_empty(), seen.doubt) {
            (false, Some(why)) => Races::Doubted(races, why),
            (false, None) => Races::Seen(races),
            (true, _) => match seen.blind_spot.or(why_cut_short) {
                Some(why) => Races::Unknown(why),
                None => Races::NoneFound(RaceSearch::Accesses),
            },
        };
        Findings {
            races,
            threads,
            does_main_wait: seen.does_main_wait,
            standstill: seen.standstill,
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
        self.has_a_race() || matches!(self.races, Races::Doubted(..)) || self.standstill.is_known()
    }

    pub fn data_races(&self) -> &[DataRace] {
        match &self.races {
            Races::Seen(races) => races,
            _ => &[],
        }
    }

    pub fn has_a_race(&self) -> bool {
        matches!(self.races, Races::SpoiltByDelays | Races::Seen(_))
    }

    pub fn has_one_thread(&self) -> bool {
        self.threads.as_ref().is_ok_and(|threads| threads.most == 0)
    }

    pub fn is_serial(&self) -> bool {
        self.threads
            .as_ref()
            .is_ok_and(|threads| threads.is_serial())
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

fn one_for_each_pair_of_lines(mut all: Vec<DataRace>) -> Vec<DataRace> {
    // Of the races on one pair of lines, we keep a race between two workers, since that shows that
    // `main` is not the cause.
    all.sort_by_key(DataRace::has_main);
    let mut races: Vec<DataRace> = Vec::new();
    for race in all {
        if races.iter().all(|known| known.lines() != race.lines()) {
            races.push(race);
        }
    }
    // Races on an element come first, since they tell more than a race on the variable that holds the
    // array.
    races.sort_by_key(|race| !race.variable.contains('['));
    races
}
