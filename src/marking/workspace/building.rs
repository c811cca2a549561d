//! Building a submission's copy.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::Workspace;
use crate::host::child::{describe_exit, hold_spawns};
use crate::marking::sandbox::Launch;
use crate::marking::sandbox::run_limits::RunLimits;
use crate::marking::sandbox::supervisor::{Finished, Hang, MOST_OUTPUT, RunCondition, RunEnd};
use crate::marking::stop::{Stop, Unbuilt};
use crate::marking::submission::Listing;

/// A build's time limit, as a multiple of a run's. Like a run, a build that passes its limit gets the
/// same time again.
const BUILD_TIMEOUTS: u32 = 6;

impl Workspace<'_> {
    /// Builds the program, if it has a build. `launch` is given the build's command and its folder.
    /// `run_timeout` and `limits` are those of one run, and a build is allowed more.
    pub fn build(
        &mut self,
        launch: impl Fn(&str, &Path) -> Launch,
        run_timeout: Duration,
        limits: RunLimits,
    ) -> Result<(), Stop> {
        if let Some(line) = &self.program.build {
            let timeout = run_timeout.saturating_mul(BUILD_TIMEOUTS);
            match self.run_the_build(launch(line, &self.folder), timeout, limits.with_tools()) {
                Err(Stop::Unbuilt(_)) if self.program.is_build_optional => {}
                outcome => outcome?,
            }
        }
        self.sandbox.accept_files();
        Ok(())
    }

    fn run_the_build(
        &mut self,
        mut launch: Launch,
        timeout: Duration,
        limits: RunLimits,
    ) -> Result<(), Stop> {
        for place in &self.program.places {
            // Nothing has run yet, so every link stays inside the copy.
            let _ = self.folder.join(place).parent().map(fs::create_dir_all);
        }
        let before = Listing::of(&self.folder);
        // This flag tells `make` to build everything again, whatever the files' dates say.
        launch.variables.push(("MAKEFLAGS".into(), "B".into()));
        let finished = self
            .supervisor(RunCondition::Alone, timeout, limits)
            .run(&launch, b"")?;
        self.check_build(&finished, timeout.saturating_mul(2))?;
        let mut copies = Vec::new();
        for name in &self.program.places {
            let place = self.folder.join(name);
            if place.symlink_metadata().is_err() && self.holds(&place) {
                copies.push((self.program.made_for(name, &before)?, place));
            }
        }
        for (made, place) in copies {
            let _no_child_may_begin = hold_spawns();
            fs::copy(self.folder.join(made), place)?;
        }
        self.program.find_what_was_made(&before, &self.sources)
    }

    fn check_build(&self, finished: &Finished, limit: Duration) -> Result<(), Stop> {
        let mut errors = self.excerpt(&finished.errors);
        let why = match finished.end {
            RunEnd::Exited(status) if status.success() => return Ok(()),
            RunEnd::Exited(status) => format!(
                "the build ended with {}",
                describe_exit(status, &errors.text())
            ),
            RunEnd::PastLimit(overrun) => format!("the build {overrun}"),
            RunEnd::Hung(Hang::Flooding) => {
                format!("the build wrote over {} MiB", MOST_OUTPUT >> 20)
            }
            RunEnd::Hung(Hang::PastDeadline) => {
                "the build had not ended when --budget ran out".to_owned()
            }
            RunEnd::Hung(_) => format!("the build had not ended after {limit:?}"),
        };
        if errors.headline().is_none() {
            errors = self.excerpt(&finished.output);
        }
        self.check_not_our_fault(&errors)?;
        if let (Some(_), RunEnd::Exited(_)) = (errors.shortage(), finished.end) {
            let error = errors.headline().unwrap_or_default();
            return Err(Stop::our_failure(format!(
                "the build ran out of processes, memory or disk ({error}); free some"
            )));
        }
        Err(Stop::Unbuilt(Unbuilt {
            why,
            errors,
            has_timed_out: matches!(finished.end, RunEnd::Hung(_)),
            choices: Vec::new(),
        }))
    }
}
