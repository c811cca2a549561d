//! A private copy of one submission, in which the program is built and run.

mod building;

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::{Duration, Instant};

use super::excerpt::{Excerpt, Shortage};
use super::sandbox::copying::PrivateFolder;
use super::sandbox::run_limits::{self, Crowding, RunLimits};
use super::sandbox::supervisor::{RunCondition, Supervisor};
use super::sandbox::{Policy, Sandbox};
use super::stop::Stop;
use super::submission::{Commands, Sources, Submission, SubmittedProgram};

/// The default `--timeout` of `grade`. A detector's build, and every build of `races`, is timed as if
/// `--timeout` were at least this long.
pub(crate) const USUAL_TIMEOUT: Duration = Duration::from_secs(10);

/// The parts of this computer that all the submissions of one command share.
pub(crate) struct Machine {
    pub policy: Policy,
    pub crowding: Crowding,
}

pub(super) struct Workspace<'a> {
    pub machine: &'a Machine,
    /// The source files as they were handed in, before a detector edited any of them.
    pub sources: Sources,
    pub program: SubmittedProgram,
    pub left_out: Vec<String>,
    /// The temporary folder that holds `copy`, and beside that the files of the standard streams.
    private: PrivateFolder,
    pub copy: PathBuf,
    /// The folder inside `copy` in which the commands run.
    pub folder: PathBuf,
    pub sandbox: Sandbox<'a>,
    pub deadline: Option<Instant>,
}

impl<'a> Workspace<'a> {
    pub fn of(
        submission: &Submission,
        commands: &Commands,
        machine: &'a Machine,
        deadline: Option<Instant>,
    ) -> Result<Workspace<'a>, Stop> {
        let private = PrivateFolder::new()?;
        let copy = private.path.join("submission");
        let streams = private.path.join("streams");
        fs::create_dir(&streams)?;
        let unpacked = submission.unpack(&copy, commands)?;
        let mut sources = Sources::read(&unpacked.top);
        let program = SubmittedProgram::find(
            &unpacked.top,
            submission.main_file.as_deref(),
            &mut sources,
            commands,
        )?;
        for product in &program.handed_in {
            fs::remove_file(unpacked.top.join(product))?;
        }
        let folder: PathBuf = unpacked.top.join(&program.folder).components().collect();
        Ok(Workspace {
            sandbox: Sandbox::new(&machine.policy, &copy, &streams)?,
            left_out: unpacked.left_out,
            machine,
            sources,
            program,
            private,
            copy,
            folder,
            deadline,
        })
    }

    /// Returns the value of an environment variable, as the submission's commands get it.
    pub fn variable(&self, name: &str) -> Option<&OsStr> {
        self.sandbox.variable(name)
    }

    pub fn is_past_deadline(&self) -> bool {
        self.deadline.is_some_and(|it| Instant::now() > it)
    }

    /// Returns an error if a fault of this machine could make a right program fail with these `errors`.
    pub fn check_not_our_fault(&self, errors: &Excerpt) -> Result<(), Stop> {
        self.check_disk_has_room()?;
        let lacked_threads = errors.shortage() == Some(Shortage::Threads);
        if let Some(limit) = lacked_threads
            .then(run_limits::too_low_thread_limit)
            .flatten()
        {
            return Err(Stop::our_failure(format!(
                "{limit} is too low for a program with a thread for each cell; raise it"
            )));
        }
        let could_not_rename = errors.text().to_lowercase().contains("cross-device link");
        if could_not_rename && self.machine.policy.confinement.refuses_renames() {
            return Err(Stop::our_failure(
                "this kernel's sandbox cannot let it move a file to another folder; use Linux 5.19 \
                 or later, or grade it in a container with --no-sandbox",
            ));
        }
        Ok(())
    }

    /// Writes a trial file, since a full disk would make a right program fail.
    fn check_disk_has_room(&self) -> io::Result<()> {
        tempfile::tempfile_in(&self.private.path)?.write_all(&vec![1; 1 << 20])
    }

    /// Returns `true` if the folder of `file` really lies in the copy. A program may have replaced a
    /// folder on that path with a link.
    pub fn holds(&self, file: &Path) -> bool {
        let folder = file.parent().and_then(|it| it.canonicalize().ok());
        let private = self.private.path.canonicalize();
        let copy = private.map(|it| it.join("submission"));
        matches!((folder, copy), (Some(folder), Ok(copy)) if folder.starts_with(&copy))
    }

    pub fn supervisor(
        &self,
        condition: RunCondition,
        timeout: Duration,
        limits: RunLimits,
    ) -> Supervisor<'_> {
        Supervisor {
            sandbox: &self.sandbox,
            crowding: &self.machine.crowding,
            limits,
            condition,
            answer_file: None,
            may_flood: false,
            timeout,
            deadline: self.deadline,
        }
    }

    pub fn excerpt(&self, bytes: &[u8]) -> Excerpt {
        Excerpt::of(bytes, format!("{}{MAIN_SEPARATOR}", self.folder.display()))
    }
}
