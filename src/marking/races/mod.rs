//! Watching any program for races, hangs and crashes, with no board and no marks.
//!
//! `runs.rs` makes the runs, and `outcome.rs` decides what they show. `page.rs` and `json.rs` print the
//! `Report`. `docs/races.md` is the manual.

mod arguments;
mod json;
mod outcome;
mod page;
mod runs;
mod window;

use std::time::Duration;

use self::outcome::Outcome;
pub(crate) use self::outcome::{Report, Verdict};
use super::causes::Evidence;
use super::detectors::{self, Kit, RaceDetector, Unwatched};
use super::sandbox::Launch;
use super::sandbox::run_limits::RunLimits;
use super::stop::{NotGraded, Stop};
use super::submission::{Commands, Submission};
use super::workspace::{Machine, USUAL_TIMEOUT, Workspace};

/// A program to watch, and how to run it.
pub(crate) struct Request<'a> {
    pub submission: Submission,
    pub commands: Commands,
    pub arguments: &'a [String],
    /// The program's standard input.
    pub input: String,
    /// After this long, a run is stopped.
    pub time: Duration,
    pub limits: RunLimits,
    pub machine: &'a Machine,
}

impl<'a> Request<'a> {
    pub fn watch(&self) -> Result<Report, NotGraded> {
        let (outcome, workspace) = match self.fresh_copy() {
            Ok(mut workspace) => (self.build_and_watch(&mut workspace), Some(workspace)),
            Err(stop) => (Err(stop), None),
        };
        match outcome {
            Ok(outcome) => Ok(Report(outcome)),
            Err(Stop::NotGraded(why)) => Err(why),
            Err(Stop::Unbuilt(unbuilt)) => {
                let cause = workspace.and_then(|it| Evidence::of_build(&unbuilt, &it).cause());
                Ok(Report(Outcome::Unbuilt { unbuilt, cause }))
            }
        }
    }

    fn build_and_watch(&self, workspace: &mut Workspace) -> Result<Outcome, Stop> {
        self.build(workspace, None)?;
        let watch = |detector| self.watch_with(detector, workspace);
        let outcome = detectors::with_each(workspace, watch, Outcome::saw_only_one_thread)?;
        Ok(outcome.unwrap_or_else(|Unwatched(why)| Outcome::CannotWatch(why)))
    }

    fn watch_with(&self, detector: &RaceDetector, built: &Workspace) -> Result<Outcome, Stop> {
        if !detector.needs_own_build {
            return self.make_runs(detector, built, &detector.install(built)?);
        }
        let mut second = self.fresh_copy()?;
        let kit = detector.install(&second)?;
        self.build(&mut second, Some(&kit))?;
        self.make_runs(detector, &second, &kit)
    }

    fn fresh_copy(&self) -> Result<Workspace<'a>, Stop> {
        let mut workspace = Workspace::of(&self.submission, &self.commands, self.machine, None)?;
        let arguments = arguments::with_files_copied(self.arguments, &workspace)?;
        workspace.program.set_arguments(arguments);
        Ok(workspace)
    }

    fn build(&self, workspace: &mut Workspace, kit: Option<&Kit>) -> Result<(), Stop> {
        let launch = |line: &str, folder: &_| match kit {
            Some(kit) => kit.launch(line, folder),
            None => Launch::new(line, folder),
        };
        workspace.build(launch, self.time.max(USUAL_TIMEOUT), self.limits)
    }
}
