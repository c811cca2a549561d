//! The watched runs of one submission, and what they come to.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Probe;
use super::observation::{Observation, StudentsCode};
use super::watcher::{self, Kit, WatchPlan, WatchedRun, Watcher};
use crate::marking::Sample;
use crate::marking::answer::Reading;
use crate::marking::grading::case::Case;
use crate::marking::grading::findings::Findings;
use crate::marking::grading::grade::Stop;
use crate::marking::grading::run::TestRun;
use crate::marking::grading::submission::Submission;
use crate::marking::grading::workspace::Workspace;

/// The longest that one run is watched.
const TIME_OF_A_RUN: Duration = Duration::from_secs(3);
/// No further run begins after this long. Delays get longer, since only a spoilt board shows a race.
const TIME_FOR_MORE_RUNS: Duration = Duration::from_millis(1500);
const TIME_FOR_MORE_DELAYS: Duration = Duration::from_secs(6);

/// What is to be watched.
pub(in crate::marking::grading) struct Watching<'a> {
    pub submission: &'a Submission,
    pub workspace: &'a Workspace<'a>,
    /// A plain run of the case.
    pub plain: &'a TestRun,
    pub sample: &'a Sample,
    pub reading: &'a Reading,
}

impl Watching<'_> {
    /// Also returns a run in which delays spoilt the board, if there was one. Nothing that goes wrong
    /// here is the student's fault, so only an interruption is an error.
    pub fn run(&self) -> Result<(Findings, Option<TestRun>), Stop> {
        let Some(watcher) = watcher::choose(self.workspace) else {
            return Ok((
                Findings::unwatched("there is a watcher only for Java, C, C++, Go and Python"),
                None,
            ));
        };
        let language = watcher.language;
        let why = match self.with(watcher) {
            Ok(result) => return Ok(result),
            Err(Stop::Unbuilt(unbuilt)) => unbuilt.why,
            Err(stop) if stop.is_an_interruption() => return Err(stop),
            Err(Stop::NotGraded(_)) => "a file or a process could not be made".to_owned(),
        };
        Ok((
            Findings::unwatched(&format!("the watcher for {language} saw nothing: {why}")),
            None,
        ))
    }

    fn case(&self) -> &Arc<Case> {
        &self.plain.case
    }

    fn with(&self, watcher: &Watcher) -> Result<(Findings, Option<TestRun>), Stop> {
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
        let time_for_more = if watcher.uses_delays {
            TIME_FOR_MORE_DELAYS
        } else {
            TIME_FOR_MORE_RUNS
        };
        let mut findings = Findings::default();
        for number in 0..watcher.most_runs {
            let (run, seen) = self.once(watcher, workspace, kit, number)?;
            if !seen.was_watched {
                if number > 0 {
                    break;
                }
                return Err(Stop::unbuilt(why_unwatched(&run, watcher)));
            }
            let is_delayed = watcher.uses_delays && number > 0;
            // An error that the plain run did not have may be our doing.
            let went_well = run.failure.is_none()
                && run.errors.text().lines().count() <= self.plain.errors.text().lines().count();
            findings.has_looked_for_races |= !watcher.uses_delays || (is_delayed && went_well);
            findings.add(seen, &run, self.plain);
            if is_delayed
                && went_well
                && self.plain.board.is_ok()
                && run.gave_a_wrong_board()
                && run.board != self.plain.board
            {
                return Ok((findings, Some(run)));
            }
            if findings.has_enough()
                || began.elapsed() > time_for_more
                || workspace.is_past_deadline()
            {
                break;
            }
        }
        Ok((findings, None))
    }

    fn once(
        &self,
        watcher: &Watcher,
        workspace: &Workspace,
        kit: &Kit,
        number: u32,
    ) -> Result<(TestRun, Observation), Stop> {
        let expects_a_hang = self.plain.is_stuck();
        let time = match watcher.uses_delays && !expects_a_hang {
            // A spoilt board is seen only at the end.
            true => TIME_OF_A_RUN + 2 * self.plain.time,
            false => TIME_OF_A_RUN,
        };
        let plan = WatchPlan {
            number,
            expects_a_hang,
            time,
        };
        let mut kit = kit.for_run(workspace, &plan)?;
        (watcher.prepare_run)(&plan, &mut kit);
        let probe = if watcher.uses_delays {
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
            errors: &String::from_utf8_lossy(&run.errors.bytes),
        });
        Ok((run, seen))
    }
}

fn why_unwatched(run: &TestRun, watcher: &Watcher) -> String {
    match run.errors.headline() {
        Some(error) if run.failure.is_some() => format!("the watched run failed, with {error}"),
        _ if run.failure.is_some() => format!("in the watched run, {}", run.what_happened()),
        _ if watcher.needs_own_build => {
            "the build did not use the compiler and flags that the watcher gave it".to_owned()
        }
        _ => "the program did not load it".to_owned(),
    }
}
