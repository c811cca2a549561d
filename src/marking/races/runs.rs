//! Running the program under one detector, until a run shows something or the time is up.

use std::mem;
use std::time::{Duration, Instant};

use super::outcome::{Ending, Outcome, Run, Watched};
use super::{Request, window};
use crate::host::child::describe_exit;
use crate::marking::causes::{Evidence, FailedStep};
use crate::marking::detectors::{DetectorReport, Kit, RaceDetector, RaceSearch, RunPlan, Stopped};
use crate::marking::findings::{Findings, Races};
use crate::marking::sandbox::supervisor::{Finished, RunCondition, RunEnd, Supervisor};
use crate::marking::stop::Stop;
use crate::marking::workspace::Workspace;

const MOST_RUNS: u32 = 10;
/// The time that a detector gets to start the program, and to write its report.
const TIME_FOR_THE_DETECTOR: Duration = Duration::from_secs(5);

/// Python has no build, so these errors come when it runs. The program has not really begun.
const PYTHONS_BUILD_ERRORS: [&str; 4] = [
    "SyntaxError",
    "IndentationError",
    "TabError",
    "ModuleNotFoundError",
];

impl Request<'_> {
    pub(super) fn make_runs(
        &self,
        detector: &RaceDetector,
        workspace: &Workspace,
        build_kit: &Kit,
    ) -> Result<Outcome, Stop> {
        let began = Instant::now();
        let mut watched = Watched::new(detector.search, workspace.program.choice());
        loop {
            let (run, seen) = self.run_once(detector, workspace, build_kit, watched.runs)?;
            if run.has_failed() {
                workspace.check_not_our_fault(&run.errors)?;
                if let Some(cause) = why_it_cannot_run(workspace, &run) {
                    let errors = run.errors;
                    return Ok(Outcome::CannotRun { cause, errors });
                }
            }
            if !seen.was_loaded && run.ending == Ending::Ended {
                return Err(Stop::unbuilt(detector.why_not_loaded()));
            }
            let why_cut_short = (!seen.was_loaded).then(|| "the watcher left no report".to_owned());
            let mut findings = Findings::of_run(seen, why_cut_short);
            if detector.search == RaceSearch::Compiler {
                findings.races = Races::by_compiler(&workspace.sources);
            }
            watched.add(run, findings);

            // Python's first run has no random delays, so we make a second run even if the time is up.
            let has_searched = detector.search != RaceSearch::Delays || watched.runs > 1;
            let is_time_up = has_searched && began.elapsed() > self.time / 2;
            if watched.is_final() || watched.runs == MOST_RUNS || is_time_up {
                return Ok(Outcome::Watched(Box::new(watched)));
            }
        }
    }

    fn run_once(
        &self,
        detector: &RaceDetector,
        workspace: &Workspace,
        build_kit: &Kit,
        number: u32,
    ) -> Result<(Run, DetectorReport), Stop> {
        let plan = RunPlan {
            number,
            may_hang: true,
            time: self.time,
        };
        let kit = detector.kit_for_run(workspace, build_kit, &plan)?;
        let mut launch = kit.launch(&workspace.program.command(), &workspace.folder);
        window::pass_display(workspace, &mut launch)?;
        let timeout = self.time + TIME_FOR_THE_DETECTOR;
        let limits = self.limits.with_tools();
        let supervisor = Supervisor {
            may_flood: true,
            ..workspace.supervisor(RunCondition::Alone, timeout, limits)
        };
        let finished = supervisor.run(&launch, self.input.as_bytes())?;
        let mut seen = detector.read_report(workspace, build_kit, &kit, &finished.errors)?;
        workspace.sandbox.tidy(limits);
        let errors = workspace.excerpt(&finished.errors);
        let run = Run {
            ending: self.ending_of(&finished, &seen, &errors.text()),
            crashes: mem::take(&mut seen.crashes),
            output: workspace.excerpt(&finished.output),
            errors,
        };
        Ok((run, seen))
    }

    fn ending_of(&self, finished: &Finished, seen: &DetectorReport, errors: &str) -> Ending {
        match (seen.stopped, finished.end) {
            (Some(Stopped::Stuck), _) => Ending::Stuck,
            (Some(Stopped::Full), _) => Ending::TooLarge,
            (Some(Stopped::TimeWasUp { quiet }), _) => {
                // A program with a window is rightly idle until someone clicks.
                let has_idle_window =
                    seen.standstill.has_a_window && seen.standstill.waits.is_empty();
                match quiet > self.time / 2 && !has_idle_window {
                    true => Ending::Quiet(quiet),
                    false => Ending::StillRunning(self.time),
                }
            }
            (None, RunEnd::Exited(status)) if status.success() => Ending::Ended,
            (None, RunEnd::Exited(status)) => Ending::Failed(describe_exit(status, errors)),
            (None, RunEnd::PastLimit(overrun)) => Ending::Killed(format!("it {overrun}")),
            (None, RunEnd::Hung(_)) => Ending::Killed(format!(
                "it had not ended after {} s, and the watcher could not stop it",
                finished.time.as_secs()
            )),
        }
    }
}

/// Returns the cause of a failed run, if the program lacked something and may have no mistake in its
/// threads.
fn why_it_cannot_run(workspace: &Workspace, run: &Run) -> Option<String> {
    let mut crash_errors = run.crashes.iter().map(|crash| crash.error.as_str());
    let mut text = run.errors.text() + &run.output.text();
    text.extend(crash_errors.clone());
    let is_of_a_build = |error: &&str| PYTHONS_BUILD_ERRORS.iter().any(|it| error.starts_with(it));
    if let Some(cause) = window::lacked_a_display(&text).or(crash_errors.find(is_of_a_build)) {
        return Some(cause.to_owned());
    }
    let evidence = Evidence {
        workspace,
        text,
        step: FailedStep::CrashedRun,
    };
    evidence.cause()
}
