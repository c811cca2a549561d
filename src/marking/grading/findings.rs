//! How a program got its boards: whether it races, whether it is parallel, and where it hangs.

use strum::{IntoStaticStr, VariantArray};

use super::probes::{DataRace, Observation, SourceLine, ThreadUse, Wait};
use super::run::TestRun;

/// What a course can ask for, beyond right boards.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Requirement {
    RaceFree,
    Parallel,
}

#[derive(Default)]
pub(super) struct Findings {
    /// One for each pair of lines.
    pub races: Vec<DataRace>,
    /// Whether holding its threads up gave a wrong board. That shows a race, though not its lines.
    pub is_spoilt_by_delays: bool,
    pub has_looked_for_races: bool,
    pub threads: Option<ThreadUse>,
    /// Where each thread of a program that hangs was.
    pub waits: Vec<Wait>,
    pub idle_in_a_pool: Vec<String>,
    /// Why the watcher could not see everything. It then accuses no one.
    pub doubt: Option<String>,
    /// Why there was no watched run.
    pub why_unwatched: Option<String>,
}

impl Findings {
    pub fn unwatched(why: &str) -> Findings {
        Findings {
            why_unwatched: Some(why.to_owned()),
            ..Findings::default()
        }
    }

    /// `watched` and `plain` are runs of the same case.
    pub fn add(&mut self, seen: Observation, watched: &TestRun, plain: &TestRun) {
        self.doubt = self.doubt.take().or(seen.doubt);
        for race in seen.races {
            if self.races.iter().all(|known| known.lines() != race.lines()) {
                self.races.push(race);
            }
        }
        // A race on a cell says more than one on the board's name.
        self.races.sort_by_key(|race| !race.variable.contains('['));
        // A program that gave up early may never have come to its threads.
        let has_done_the_work = watched.failure.is_none() && plain.board.is_ok();
        self.threads = self.threads.max(
            seen.threads
                .filter(|it| has_done_the_work || !it.is_serial()),
        );
        if self.doubt.is_some() {
            self.races.clear();
            // It may have threads that were not counted.
            self.threads.take_if(|threads| threads.is_serial());
        }
        if plain.is_stuck() && self.waits.is_empty() {
            (self.waits, self.idle_in_a_pool) = (seen.waits, seen.idle_in_a_pool);
        }
    }

    /// Whether another watched run would add nothing.
    pub fn has_enough(&self) -> bool {
        !self.races.is_empty()
            || self.doubt.is_some()
            || !self.waits.is_empty()
            || !self.idle_in_a_pool.is_empty()
    }

    pub fn shows_what_it_waits_for(&self) -> bool {
        let all_wait =
            !self.waits.is_empty() && self.waits.iter().all(|wait| !wait.reason.is_empty());
        all_wait || !self.idle_in_a_pool.is_empty()
    }

    pub fn has_a_race(&self) -> bool {
        !self.races.is_empty() || self.is_spoilt_by_delays
    }

    pub fn is_serial(&self) -> bool {
        self.threads.is_some_and(ThreadUse::is_serial)
    }

    /// `None` if it could not be looked at.
    pub fn meets(&self, requirement: Requirement) -> Option<bool> {
        match requirement {
            Requirement::RaceFree if self.has_a_race() => Some(false),
            Requirement::RaceFree => {
                (self.has_looked_for_races && self.doubt.is_none()).then_some(true)
            }
            Requirement::Parallel => self.threads.map(|threads| !threads.is_serial()),
        }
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

    /// Each line that takes part in a race or a hang, once.
    pub fn lines(&self) -> Vec<&SourceLine> {
        let racing = self.races.iter().flat_map(DataRace::lines);
        let mut lines: Vec<&SourceLine> = racing
            .chain(self.waits.iter().map(|wait| &wait.line))
            .collect();
        lines.sort();
        lines.dedup();
        lines
    }
}
