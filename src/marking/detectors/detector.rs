//! The parts that every language's detector has, and the steps of using a detector.

use std::io;
use std::time::Duration;

use super::kit::Kit;
use super::report::DetectorReport;
use super::report_file::StudentsCode;
use crate::marking::stop::Stop;
use crate::marking::workspace::Workspace;

/// To add a language, write a `RaceDetector` for it, and name the detector in `candidates`.
pub(in crate::marking) struct RaceDetector {
    pub language: &'static str,
    /// True if the program must be built again, under the detector's `Kit`.
    pub needs_own_build: bool,
    /// Writes the detector's files, and sets its variables. The error says why the detector cannot run.
    pub(super) install: fn(&Workspace, &mut Kit) -> Result<(), String>,
    /// Sets the variables that differ from one run to the next.
    pub(super) prepare_run: fn(&RunPlan, &mut Kit),
    pub(super) read: fn(&Evidence) -> DetectorReport,
    /// With `RaceSearch::Delays`, the first run has no delays, and only counts the threads.
    pub search: RaceSearch,
    pub most_runs: u32,
}

/// The way in which a language's races are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::marking) enum RaceSearch {
    /// Every read and write of memory is checked.
    Accesses,
    /// Threads are held up, so that a race loses an update or spoils the result.
    Delays,
    /// The compiler refuses a program with a data race.
    Compiler,
}

/// The settings of one run under a detector.
pub(in crate::marking) struct RunPlan {
    /// The first run has the number 0.
    pub number: u32,
    /// True if the detector must note where each thread is when it stops the program.
    pub may_hang: bool,
    /// After this long, the detector stops the program itself.
    pub time: Duration,
}

/// The files and the output that one run under a detector has left.
pub(super) struct Evidence<'a> {
    pub code: StudentsCode<'a>,
    /// The kit of this run, whose folder holds the reports.
    pub kit: &'a Kit,
    /// The kit under which the program was built.
    pub build_kit: &'a Kit,
    /// The program's standard error.
    pub errors: &'a str,
}

impl RaceDetector {
    /// Installs this detector in the `workspace`, and returns the kit to build the program under.
    pub fn install(&self, workspace: &Workspace) -> Result<Kit, Stop> {
        let mut kit = Kit::new(workspace)?;
        (self.install)(workspace, &mut kit).map_err(Stop::unbuilt)?;
        Ok(kit)
    }

    /// Returns a copy of `build_kit` for one run, with a new folder for that run's reports.
    pub fn kit_for_run(
        &self,
        workspace: &Workspace,
        build_kit: &Kit,
        plan: &RunPlan,
    ) -> io::Result<Kit> {
        let mut kit = Kit {
            folder: Kit::new(workspace)?.folder,
            ..build_kit.clone()
        };
        kit.set("THREADLIFE_REPORTS", kit.folder.clone());
        kit.set("THREADLIFE_SECONDS", plan.time.as_secs().to_string());
        if plan.may_hang {
            kit.set("THREADLIFE_STACKS", "1");
        }
        (self.prepare_run)(plan, &mut kit);
        Ok(kit)
    }

    /// Says why a run that did not fail left no report.
    pub fn why_not_loaded(&self) -> &'static str {
        match self.needs_own_build {
            true => "the build did not use the compiler and flags that the watcher gave it",
            false => "the program did not load the watcher",
        }
    }

    /// Reads the report of the run that was made under `kit`. `errors` is that run's standard error.
    pub fn read_report(
        &self,
        workspace: &Workspace,
        build_kit: &Kit,
        kit: &Kit,
        errors: &[u8],
    ) -> io::Result<DetectorReport> {
        Ok((self.read)(&Evidence {
            code: StudentsCode {
                sources: &workspace.sources,
                copy: &workspace.copy.canonicalize()?,
            },
            kit,
            build_kit,
            errors: &String::from_utf8_lossy(errors),
        }))
    }
}

impl Evidence<'_> {
    /// Reads the files that our own code inside the program wrote. Each process writes its own file.
    pub fn own_report(&self) -> DetectorReport {
        DetectorReport::read(&self.kit.reports("report."), self.code)
    }
}
