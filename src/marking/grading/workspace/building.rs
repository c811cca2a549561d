//! Building a submission's copy.

use std::fs;
use std::time::Duration;

use walkdir::WalkDir;

use super::Workspace;
use crate::host::child::{describe_exit, hold_spawns};
use crate::marking::detectors::{Kit, Probe};
use crate::marking::grading::case::Case;
use crate::marking::grading::grade::{Stop, Unbuilt};
use crate::marking::grading::placeholders::fill_command;
use crate::marking::grading::submission::{SubmittedProgram, products};
use crate::marking::sandbox::watch::{Finished, Hang, MOST_OUTPUT, RunEnd};

/// A build has this many times a run's limit, and like a run, as long again.
const BUILD_TIMEOUTS: u32 = 6;

impl Workspace<'_> {
    /// The board of `first` is there for a build that reads it.
    pub fn build(&mut self, first: &Case, kit: Option<&Kit>) -> Result<(), Stop> {
        if let Some(line) = self.program.build.clone() {
            match self.run_the_build(&line, first, kit) {
                Err(Stop::Unbuilt(_)) if self.program.is_build_optional => {}
                outcome => outcome?,
            }
        }
        // A program may look for its file beside its source, or among its classes.
        let files = WalkDir::new(&self.copy).into_iter().flatten();
        let files = files.filter(|entry| entry.file_type().is_file());
        let namesakes = files.filter(|entry| entry.file_name() == self.course.board_name.as_str());
        self.board_files
            .extend(namesakes.map(|entry| entry.into_path()));
        self.board_files.sort();
        self.board_files.dedup();
        self.sandbox.accept_files();
        Ok(())
    }

    fn run_the_build(&mut self, line: &str, first: &Case, kit: Option<&Kit>) -> Result<(), Stop> {
        for place in &self.program.places {
            // Nothing has run yet, so every link stays inside the copy.
            let _ = self.folder.join(place).parent().map(fs::create_dir_all);
        }
        let before = products::Listing::of(&self.folder);
        self.write_board(&self.course.sample.write(first.task()))?;
        let line = fill_command(line, &self.course.board_name, first.task());
        let mut launch = self.launch(&line, kit);
        // Whatever the files' dates say, `make` builds everything again.
        launch.variables.push(("MAKEFLAGS".into(), "B".into()));
        let timeout = self.course.timeout.saturating_mul(BUILD_TIMEOUTS);
        let limits = self.course.limits.with_tools();
        let finished = self
            .watch(Probe::PLAIN, timeout, limits)
            .run(&launch, b"")?;
        self.check_build(&finished, timeout.saturating_mul(2))?;
        let mut copies = Vec::new();
        for name in &self.program.places {
            let place = self.folder.join(name);
            if place.symlink_metadata().is_err() && self.holds(&place) {
                copies.push((SubmittedProgram::made_for(name, &before)?, place));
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
        }))
    }
}
