//! The watched runs of one submission, and what they come to.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::observation::{DataRace, Observation, Standstill, StudentsCode};
use super::watcher::{self, Kit, WatchPlan, WatchedRun, Watcher};
use super::{Probe, rust};
use crate::marking::Sample;
use crate::marking::answer::Reading;
use crate::marking::grading::case::Case;
use crate::marking::grading::findings::{Findings, RaceSearch, Races};
use crate::marking::grading::grade::Stop;
use crate::marking::grading::run::TestRun;
use crate::marking::grading::submission::Submission;
use crate::marking::grading::workspace::Workspace;

/// How long a run that has hung before is watched. Any other run has longer: see `time_for_a_run`.
const TIME_TO_HANG: Duration = Duration::from_secs(3);
/// A watcher makes a program up to this many times slower.
const SLOWDOWN: u32 = 20;
/// No further watched run begins after this long. A search by delays is allowed more time, since
/// it finds a race only when a board comes out wrong.
const TIME_FOR_MORE_RUNS: Duration = Duration::from_millis(1500);
const TIME_FOR_MORE_DELAYS: Duration = Duration::from_secs(6);

const NO_WATCHER: &str = "there is a watcher only for Java, C, C++, Go, Rust and Python, and no such source was handed in";
const TOO_SLOW: &str = "the watched run had to be stopped before its threads had shared any work";

/// What is to be watched.
pub(in crate::marking) struct Watching<'a> {
    pub submission: &'a Submission,
    pub workspace: &'a Workspace<'a>,
    /// A plain run of the case.
    pub plain: &'a TestRun,
    pub sample: &'a Sample,
    pub reading: &'a Reading,
    /// False if the program makes its own boards. A changed board then shows no race.
    pub are_boards_steady: bool,
}

impl Watching<'_> {
    /// Also returns a run in which delays spoilt the board, if there was one. A watcher that cannot
    /// watch is no error, and the findings say why.
    pub fn run(&self) -> Result<(Findings, Option<TestRun>), Stop> {
        let watchers = watcher::candidates(self.workspace);
        let mut first_excuse = None;
        let mut threadless = None;
        for &watcher in &watchers {
            let why = match self.with(watcher) {
                // This may be only a script that starts the real program, in another language.
                Ok(result) if result.0.has_one_thread() => {
                    threadless.get_or_insert(result);
                    continue;
                }
                Ok(result) => return Ok(result),
                Err(Stop::Unbuilt(unbuilt)) => {
                    let error = unbuilt.errors.headline().map(|line| format!(" ({line})"));
                    unbuilt.why + &error.unwrap_or_default()
                }
                Err(stop) if stop.is_an_interruption() => return Err(stop),
                Err(Stop::NotGraded(_)) => "a file or a process could not be made".to_owned(),
            };
            let language = watcher.language;
            first_excuse.get_or_insert(format!(
                "the watcher for {language} could not be used: {why}"
            ));
        }
        if let Some(result) = threadless {
            return Ok(result);
        }
        let mut findings = Findings::unwatched(first_excuse.as_deref().unwrap_or(NO_WATCHER));
        if let [only] = watchers[..]
            && only.search == RaceSearch::Compiler
        {
            findings.races = rust::races(&self.workspace.sources);
        }
        Ok((findings, None))
    }

    fn case(&self) -> &Arc<Case> {
        &self.plain.case
    }

    fn with(&self, watcher: &Watcher) -> Result<(Findings, Option<TestRun>), Stop> {
        if watcher.search == RaceSearch::Compiler && self.plain.is_stuck() {
            return Err(Stop::unbuilt(
                "threads can be counted only in a run that ends",
            ));
        }
        let install = |workspace: &Workspace| {
            let mut kit = Kit::new(workspace)?;
            (watcher.install)(workspace, &mut kit).map_err(Stop::unbuilt)?;
            Ok::<Kit, Stop>(kit)
        };
        if !watcher.needs_own_build {
            return self.runs(watcher, self.workspace, &install(self.workspace)?);
        }
        let mut second = self.workspace.another(self.submission)?;
        let kit = install(&second)?;
        second.build(self.case(), Some(&kit))?;
        self.runs(watcher, &second, &kit)
    }

    fn runs(
        &self,
        watcher: &Watcher,
        workspace: &Workspace,
        kit: &Kit,
    ) -> Result<(Findings, Option<TestRun>), Stop> {
        let began = Instant::now();
        let time_for_more = match watcher.search {
            RaceSearch::Delays => TIME_FOR_MORE_DELAYS,
            _ => TIME_FOR_MORE_RUNS,
        };
        let mut findings = Findings::unwatched("no watched run did all the work");
        for number in 0..watcher.most_runs {
            let (run, seen) = self.once(watcher, workspace, kit, number)?;
            if !seen.was_watched {
                if number > 0 {
                    break;
                }
                return Err(Stop::unbuilt(why_unwatched(&run, watcher)));
            }
            let is_delayed = watcher.search == RaceSearch::Delays && number > 0;
            let mut shown = self.findings_of(seen, &run);
            match watcher.search {
                RaceSearch::Accesses => {}
                RaceSearch::Delays => shown.races = self.races_by_delays(&run, is_delayed),
                RaceSearch::Compiler => shown.races = rust::races(&workspace.sources),
            }
            findings.add(shown);
            if matches!(findings.races, Races::SpoiltByDelays) {
                return Ok((findings, Some(run)));
            }
            // A search by delays only begins with its second run.
            let has_searched = watcher.search != RaceSearch::Delays || is_delayed;
            let is_time_up = has_searched && began.elapsed() > time_for_more;
            if findings.are_final() || is_time_up || workspace.is_past_deadline() {
                break;
            }
        }
        Ok((findings, None))
    }

    /// Works out what one watched run shows. A run that gave up early shows little, since it may
    /// never have come to its threads.
    fn findings_of(&self, seen: Observation, run: &TestRun) -> Findings {
        let why_cut_short = match (&run.failure, &self.plain.board) {
            (Some(_), _) => Some(format!("in the watched run, {}", run.what_happened())),
            (None, Err(_)) => Some("it printed no board".to_owned()),
            (None, Ok(_)) => None,
        };
        let threads = match (seen.threads, why_cut_short.clone().or(seen.why_uncounted)) {
            (Some(threads), _) if !threads.is_serial() => Ok(threads),
            (_, Some(why)) => Err(why),
            (Some(threads), None) => Ok(threads),
            (None, None) => Err(TOO_SLOW.to_owned()),
        };
        let was_stopped_too_soon = threads.is_err() && run.board.is_err();
        let why_unwatched = why_cut_short.or(was_stopped_too_soon.then(|| TOO_SLOW.to_owned()));
        // Synchronisation that we cannot see can prevent a race, but cannot cause one. So `doubt`
        // matters only if a race was seen.
        let races = match (seen.races.is_empty(), seen.doubt) {
            (false, Some(why)) => Races::Doubted(why),
            (false, None) => Races::Seen(one_for_each_pair_of_lines(seen.races)),
            (true, _) => match seen.blind_spot.or(why_unwatched) {
                Some(why) => Races::Unwatched(why),
                None => Races::NoneFound(RaceSearch::Accesses),
            },
        };
        Findings {
            races,
            threads,
            does_main_wait: seen.does_main_wait,
            standstill: match self.plain.is_stuck() {
                true => seen.standstill,
                false => Standstill::default(),
            },
        }
    }

    fn races_by_delays(&self, run: &TestRun, is_delayed: bool) -> Races {
        // An error that the plain run did not have may be our doing.
        let error_lines = |run: &TestRun| run.errors.text().lines().count();
        let went_well = run.failure.is_none() && error_lines(run) <= error_lines(self.plain);
        let can_compare = self.are_boards_steady && self.plain.board.is_ok() && run.board.is_ok();
        if !(is_delayed && went_well && can_compare) {
            Races::Unwatched("no run with delays gave a board to compare".to_owned())
        } else if run.gave_a_wrong_board() && run.board != self.plain.board {
            Races::SpoiltByDelays
        } else {
            Races::NoneFound(RaceSearch::Delays)
        }
    }

    /// After this long, the watcher stops the program itself.
    fn time_for_a_run(&self) -> Duration {
        if self.plain.is_stuck() {
            return TIME_TO_HANG;
        }
        let longest_plain_run = self.workspace.course.timeout.saturating_mul(2);
        TIME_TO_HANG + longest_plain_run.min(self.plain.time * SLOWDOWN)
    }

    fn once(
        &self,
        watcher: &Watcher,
        workspace: &Workspace,
        build_kit: &Kit,
        number: u32,
    ) -> Result<(TestRun, Observation), Stop> {
        let time = self.time_for_a_run();
        let plan = WatchPlan {
            number,
            expects_a_hang: self.plain.is_stuck(),
            time,
        };
        let mut kit = build_kit.for_run(workspace, &plan)?;
        (watcher.prepare_run)(&plan, &mut kit);
        let probe = if watcher.search == RaceSearch::Delays {
            Probe::WITH_DELAYS
        } else {
            Probe::PLAIN
        };
        let mut run = workspace.run_watched(self.case(), self.sample, probe, &kit, 2 * time)?;
        run.read_as(self.reading);
        let copy = workspace.copy.canonicalize()?;
        let seen = (watcher.read)(&WatchedRun {
            workspace,
            code: StudentsCode {
                sources: &workspace.sources,
                copy: &copy,
            },
            kit: &kit,
            build_kit,
            errors: &String::from_utf8_lossy(&run.errors.bytes),
        });
        Ok((run, seen))
    }
}

fn one_for_each_pair_of_lines(mut all: Vec<DataRace>) -> Vec<DataRace> {
    // If two workers race on the same lines as `main` does, then `main` is not the cause.
    all.sort_by_key(DataRace::has_main);
    let mut races: Vec<DataRace> = Vec::new();
    for race in all {
        if races.iter().all(|known| known.lines() != race.lines()) {
            races.push(race);
        }
    }
    // A race on a cell says more than one on the board's name.
    races.sort_by_key(|race| !race.variable.contains('['));
    races
}

fn why_unwatched(run: &TestRun, watcher: &Watcher) -> String {
    match run.errors.headline() {
        Some(error) if run.failure.is_some() => format!("the watched run failed, with {error}"),
        _ if run.failure.is_some() => format!("in the watched run, {}", run.what_happened()),
        _ if watcher.needs_own_build => {
            "the build did not use the compiler and flags that the watcher gave it".to_owned()
        }
        _ => "the program did not load the watcher".to_owned(),
    }
}
