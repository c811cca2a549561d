//! A private copy of one submission, in which it is built and run.

mod building;
mod running;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::{Duration, Instant};

use super::course::Course;
use super::excerpt::{Excerpt, Shortage};
use super::grade::Stop;
use super::grader::GradingHost;
use super::submission::{Sources, Submission, SubmittedProgram};
use crate::marking::detectors::{Kit, Probe};
use crate::marking::sandbox::copying::PrivateFolder;
use crate::marking::sandbox::run_limits::{self, RunLimits};
use crate::marking::sandbox::watch::Watch;
use crate::marking::sandbox::{Launch, Sandbox};

pub(in crate::marking) struct Workspace<'a> {
    pub course: &'a Course,
    pub machine: &'a GradingHost,
    /// The files as they were handed in.
    pub sources: Sources,
    pub program: SubmittedProgram,
    pub left_out: Vec<String>,
    /// Holds the copy, and beside it the streams.
    private: PrivateFolder,
    pub copy: PathBuf,
    /// Where in the copy the commands run.
    pub folder: PathBuf,
    sandbox: Sandbox<'a>,
    /// Where each board is written.
    board_files: Vec<PathBuf>,
    deadline: Option<Instant>,
}

impl<'a> Workspace<'a> {
    pub fn of(
        submission: &Submission,
        course: &'a Course,
        machine: &'a GradingHost,
    ) -> Result<Workspace<'a>, Stop> {
        let deadline = course.budget.and_then(|it| Instant::now().checked_add(it));
        let private = PrivateFolder::new()?;
        let copy = private.path.join("submission");
        let streams = private.path.join("streams");
        fs::create_dir(&streams)?;
        let unpacked = submission.unpack(&copy, &course.commands)?;
        let mut sources = Sources::read(&unpacked.top);
        let program = SubmittedProgram::find(&unpacked.top, &mut sources, &course.commands)?;
        for product in &program.handed_in {
            fs::remove_file(unpacked.top.join(product))?;
        }
        let folder: PathBuf = unpacked.top.join(&program.folder).components().collect();
        let board_file = folder.join(&course.board_name);
        // Nothing has run yet, so every link stays inside the copy.
        let _ = board_file.parent().map(fs::create_dir_all);
        Ok(Workspace {
            sandbox: Sandbox::new(&machine.policy, &copy, &streams)?,
            board_files: vec![board_file],
            left_out: unpacked.left_out,
            course,
            machine,
            sources,
            program,
            private,
            copy,
            folder,
            deadline,
        })
    }

    /// A fresh copy of the same submission, under the same deadline.
    pub fn another(&self, submission: &Submission) -> Result<Workspace<'a>, Stop> {
        let fresh = Workspace::of(submission, self.course, self.machine)?;
        Ok(Workspace {
            deadline: self.deadline,
            ..fresh
        })
    }

    /// The value that its commands get.
    pub fn variable(&self, name: &str) -> Option<&OsStr> {
        self.sandbox.variable(name)
    }

    fn launch(&self, line: &str, kit: Option<&Kit>) -> Launch {
        match kit {
            Some(kit) => kit.launch(line, &self.folder),
            None => Launch::new(line, &self.folder),
        }
    }

    pub fn is_past_deadline(&self) -> bool {
        self.deadline.is_some_and(|it| Instant::now() > it)
    }

    /// Looks for a fault of this machine that would make a right program fail with these `errors`.
    fn check_not_our_fault(&self, errors: &Excerpt) -> Result<(), Stop> {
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

    /// A full disk makes a right program fail.
    fn check_disk_has_room(&self) -> io::Result<()> {
        tempfile::tempfile_in(&self.private.path)?.write_all(&vec![1; 1 << 20])
    }

    /// Whether the file's folder really lies in the copy. A program may have put a link on the way.
    fn holds(&self, file: &Path) -> bool {
        let folder = file.parent().and_then(|it| it.canonicalize().ok());
        let private = self.private.path.canonicalize();
        let copy = private.map(|it| it.join("submission"));
        matches!((folder, copy), (Some(folder), Ok(copy)) if folder.starts_with(&copy))
    }

    fn write_board(&self, board: &[u8]) -> Result<(), Stop> {
        let blocked = || Stop::unbuilt("it removed or blocked the place of the board's file");
        for file in &self.board_files {
            if !self.holds(file) {
                return Err(blocked());
            }
            // The old file may be a link, and writing to it would change its target.
            let _ = fs::remove_file(file);
            let mut new = File::create_new(file).map_err(|cause| match cause.kind() {
                io::ErrorKind::AlreadyExists | io::ErrorKind::PermissionDenied => blocked(),
                _ => cause.into(),
            })?;
            new.write_all(board)?;
        }
        Ok(())
    }

    fn watch(&self, probe: Probe, timeout: Duration, limits: RunLimits) -> Watch<'_> {
        Watch {
            sandbox: &self.sandbox,
            crowding: &self.machine.crowding,
            limits,
            condition: probe.condition,
            answer_file: None,
            timeout,
            deadline: self.deadline,
        }
    }

    fn excerpt(&self, bytes: &[u8]) -> Excerpt {
        Excerpt::of(bytes, format!("{}{MAIN_SEPARATOR}", self.folder.display()))
    }
}
