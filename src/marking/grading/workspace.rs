//! A private copy of one submission, in which it is built and run.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::case::Case;
use super::course::Course;
use super::excerpt::{Excerpt, Shortage};
use super::grade::{Stop, Unbuilt};
use super::grader::GradingHost;
use super::placeholders::{fill_command, fill_text};
use super::probes::{Kit, Probe};
use super::run::{RunFailure, TestRun};
use super::submission::{Sources, Submission, SubmittedProgram, products};
use crate::host::child::describe_exit;
use crate::host::copying::PrivateFolder;
use crate::host::run_limits::{self, RunLimits};
use crate::host::sandbox::{Launch, Sandbox};
use crate::host::shell;
use crate::host::watch::{self, Finished, Hang, MOST_OUTPUT, RunEnd, Watch};
use crate::marking::{Answer, Sample};

/// A build has this many times a run's limit, and like a run, as long again.
const BUILD_TIMEOUTS: u32 = 6;

pub(super) struct Workspace<'a> {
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
        let sources = Sources::read(&unpacked.top);
        let program = SubmittedProgram::find(&unpacked.top, &sources, &course.commands)?;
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

    /// The board of `first` is there for a build that reads it.
    pub fn build(&mut self, first: &Case, kit: Option<&Kit>) -> Result<(), Stop> {
        if let Some(line) = self.program.build.clone() {
            products::remove_handed_in(&self.copy, &mut self.sources)?;
            let before = products::Listing::of(&self.folder);
            self.write_board(&self.course.sample.write(first.task()))?;
            let line = fill_command(&line, &self.course.board_name, first.task());
            let mut launch = self.launch(&line, kit);
            // Whatever the files' dates say, `make` builds everything again.
            launch.variables.push(("MAKEFLAGS".into(), "B".into()));
            let timeout = self.course.timeout.saturating_mul(BUILD_TIMEOUTS);
            let limits = self.course.limits.with_tools();
            let finished = self
                .watch(Probe::PLAIN, timeout, limits)
                .run(&launch, b"")?;
            self.check_build(&finished, timeout.saturating_mul(2))?;
            self.program.find_what_was_made(&before, &self.sources)?;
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

    /// Runs one case. The caller then reads the board with `read_as`.
    pub fn run(&self, case: &Arc<Case>, sample: &Sample, probe: Probe) -> Result<TestRun, Stop> {
        self.run_with(case, sample, probe, None, self.course.timeout)
    }

    pub fn run_watched(
        &self,
        case: &Arc<Case>,
        sample: &Sample,
        probe: Probe,
        kit: &Kit,
        timeout: Duration,
    ) -> Result<TestRun, Stop> {
        self.run_with(case, sample, probe, Some(kit), timeout)
    }

    fn run_with(
        &self,
        case: &Arc<Case>,
        sample: &Sample,
        probe: Probe,
        kit: Option<&Kit>,
        timeout: Duration,
    ) -> Result<TestRun, Stop> {
        let course = self.course;
        let fill = |text: &String| fill_text(text, &course.board_name, case.task());
        let answer_file = course
            .answer
            .as_ref()
            .map(|name| self.folder.join(fill(name)));
        if let Some(stale) = answer_file.as_ref().filter(|file| self.holds(file)) {
            // If it cannot go, it is a folder, and no answer.
            let _ = fs::remove_file(stale);
        }
        let board = sample.write(case.task());
        self.write_board(&board)?;
        let input = course.input.as_ref().map(|text| fill(text) + "\n");
        let line = fill_command(&self.program.command(), &course.board_name, case.task());

        // A watcher's own memory never counts against the student.
        let limits = kit.map_or(course.limits, |_| course.limits.with_tools());
        let watch = Watch {
            answer_file: answer_file.as_deref(),
            ..self.watch(probe, timeout, limits)
        };
        let launch = self.launch(&line, kit);
        let finished = watch.run(&launch, input.as_ref().map_or(&board, |it| it.as_bytes()))?;
        let errors = self.excerpt(&finished.errors);
        let failure = match finished.end {
            RunEnd::Exited(status) if status.success() => None,
            RunEnd::Exited(status) => {
                Some(RunFailure::Crashed(describe_exit(status, &errors.text())))
            }
            RunEnd::Hung(hang) => Some(RunFailure::Hung(hang)),
            RunEnd::PastLimit(overrun) => Some(RunFailure::PastLimit(overrun)),
        };
        let mut output = self.excerpt(&finished.output);
        let printed = match &answer_file {
            _ if matches!(finished.end, RunEnd::Hung(Hang::Flooding)) => {
                Err("it is cut off".to_owned())
            }
            Some(file) => self
                .read_answer_file(file)
                .inspect(|it| output = self.excerpt(it)),
            None => Ok(finished.output),
        };
        let answer = printed.and_then(|bytes| Answer::read_last(bytes, case.right.size()));
        let is_past_limit = matches!(finished.end, RunEnd::PastLimit(_));
        if !is_past_limit && (failure.is_some() || answer.is_err() || errors.shortage().is_some()) {
            self.check_not_our_fault(&errors)?;
        }
        self.sandbox.tidy(limits);
        let typed = match &input {
            Some(text) => format!("printf %s {} | ({line})", shell::quote(text)),
            None => format!("({line}) < {}", shell::quote(&course.board_name)),
        };
        Ok(TestRun {
            case: case.clone(),
            probe,
            given: Arc::new((board, typed)),
            failure,
            answer,
            board: Err(String::new()),
            output,
            errors,
            time: finished.time,
        })
    }

    /// Whether the file's folder really lies in the copy. A program may have put a link on the way.
    fn holds(&self, file: &Path) -> bool {
        let folder = file.parent().and_then(|it| it.canonicalize().ok());
        let private = self.private.path.canonicalize();
        let copy = private.map(|it| it.join("submission"));
        matches!((folder, copy), (Some(folder), Ok(copy)) if folder.starts_with(&copy))
    }

    fn read_answer_file(&self, file: &Path) -> Result<Vec<u8>, String> {
        let name = file.strip_prefix(&self.folder).unwrap_or(file).display();
        match file.canonicalize() {
            Ok(real) if !self.holds(&real) => Err(format!("{name} is a link out of its folder")),
            // A named pipe would never open.
            Ok(real) if real.is_file() => {
                watch::read_limited(&real).map_err(|cause| format!("cannot read {name}: {cause}"))
            }
            _ => Err(format!("it wrote no {name}")),
        }
    }

    fn write_board(&self, board: &[u8]) -> Result<(), Stop> {
        let blocked = || Stop::unbuilt("it removed or blocked the place of the board's file");
        for file in &self.board_files {
            if !self.holds(file) {
                return Err(blocked());
            }
            // What is there may be a link, and must not be written through.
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
