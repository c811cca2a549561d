//! Giving cases to the program in a `Workspace`: writing each board, and collecting each answer.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::case::Case;
use super::course::Course;
use super::placeholders::{fill_command, fill_text};
use super::probe::Probe;
use super::run::{RunFailure, TestRun};
use crate::host::child::describe_exit;
use crate::host::shell;
use crate::marking::detectors::Kit;
use crate::marking::sandbox::Launch;
use crate::marking::sandbox::supervisor::{Hang, RunEnd, Supervisor, read_limited};
use crate::marking::stop::Stop;
use crate::marking::submission::Submission;
use crate::marking::workspace::{Machine, USUAL_TIMEOUT, Workspace};
use crate::marking::{Answer, Sample};

pub(super) struct CaseRunner<'a> {
    pub course: &'a Course,
    pub workspace: Workspace<'a>,
    submission: &'a Submission,
    /// The files that each board is written to.
    board_files: Vec<PathBuf>,
}

impl<'a> CaseRunner<'a> {
    pub fn new(
        submission: &'a Submission,
        course: &'a Course,
        machine: &'a Machine,
        deadline: Option<Instant>,
    ) -> Result<CaseRunner<'a>, Stop> {
        let workspace = Workspace::of(submission, &course.commands, machine, deadline)?;
        let board_file = workspace.folder.join(&course.board_name);
        // Nothing has run yet, so every link stays inside the copy.
        let _ = board_file.parent().map(fs::create_dir_all);
        Ok(CaseRunner {
            course,
            workspace,
            submission,
            board_files: vec![board_file],
        })
    }

    /// Returns a runner for a fresh copy of the same submission, under the same deadline.
    pub fn with_fresh_copy(&self) -> Result<CaseRunner<'a>, Stop> {
        let Workspace {
            machine, deadline, ..
        } = self.workspace;
        CaseRunner::new(self.submission, self.course, machine, deadline)
    }

    /// Builds the program. The board of the case `first` is written beforehand, since a build may read it.
    pub fn build(&mut self, first: &Case, kit: Option<&Kit>) -> Result<(), Stop> {
        let course = self.course;
        if self.workspace.program.build.is_some() {
            self.write_board(&course.sample.write(first.task()))?;
        }
        let fill = |line: &str| fill_command(line, &course.board_name, first.task());
        let launch = |line: &str, folder: &Path| launch(&fill(line), folder, kit);
        // A detector's build is much slower than the student's own, so a short limit does not apply.
        let timeout = kit.map_or(course.timeout, |_| course.timeout.max(USUAL_TIMEOUT));
        self.workspace.build(launch, timeout, course.limits)?;
        // A program may look for its board beside its source, or among its classes.
        let files = WalkDir::new(&self.workspace.copy).into_iter().flatten();
        let files = files.filter(|entry| entry.file_type().is_file());
        let namesakes = files.filter(|entry| entry.file_name() == course.board_name.as_str());
        self.board_files
            .extend(namesakes.map(|entry| entry.into_path()));
        self.board_files.sort();
        self.board_files.dedup();
        Ok(())
    }

    /// Runs one case, under a detector if `kit` is given. The caller must then call `TestRun::read_as`.
    pub fn run(
        &self,
        case: &Arc<Case>,
        sample: &Sample,
        probe: Probe,
        kit: Option<&Kit>,
        timeout: Duration,
    ) -> Result<TestRun, Stop> {
        let (course, workspace) = (self.course, &self.workspace);
        let fill = |text: &String| fill_text(text, &course.board_name, case.task());
        let answer_file = course
            .answer
            .as_ref()
            .map(|name| workspace.folder.join(fill(name)));
        if let Some(stale) = answer_file.as_ref().filter(|file| workspace.holds(file)) {
            // An old answer that cannot be removed is a folder, which is never read as an answer.
            let _ = fs::remove_file(stale);
        }
        let board = sample.write(case.task());
        self.write_board(&board)?;
        let input = course.input.as_ref().map(|text| fill(text) + "\n");
        let line = fill_command(
            &workspace.program.command(),
            &course.board_name,
            case.task(),
        );

        // A detector's own memory never counts against the student.
        let limits = kit.map_or(course.limits, |_| course.limits.with_tools());
        let supervisor = Supervisor {
            answer_file: answer_file.as_deref(),
            ..workspace.supervisor(probe.condition, timeout, limits)
        };
        let launch = launch(&line, &workspace.folder, kit);
        let finished =
            supervisor.run(&launch, input.as_ref().map_or(&board, |it| it.as_bytes()))?;
        let errors = workspace.excerpt(&finished.errors);
        let failure = match finished.end {
            RunEnd::Exited(status) if status.success() => None,
            RunEnd::Exited(status) => {
                Some(RunFailure::Crashed(describe_exit(status, &errors.text())))
            }
            RunEnd::Hung(hang) => Some(RunFailure::Hung(hang)),
            RunEnd::PastLimit(overrun) => Some(RunFailure::PastLimit(overrun)),
        };
        let mut output = workspace.excerpt(&finished.output);
        let printed = match &answer_file {
            _ if matches!(finished.end, RunEnd::Hung(Hang::Flooding)) => {
                Err("it is cut off".to_owned())
            }
            Some(file) => self
                .read_answer_file(file)
                .inspect(|it| output = workspace.excerpt(it)),
            None => Ok(finished.output),
        };
        let answer = printed.and_then(|bytes| Answer::read_last(bytes, case.right.size()));
        let is_past_limit = matches!(finished.end, RunEnd::PastLimit(_));
        if !is_past_limit && (failure.is_some() || answer.is_err() || errors.shortage().is_some()) {
            workspace.check_not_our_fault(&errors)?;
        }
        workspace.sandbox.tidy(limits);
        let command = match &input {
            Some(text) => format!("printf %s {} | ({line})", shell::quote(text)),
            None => format!("({line}) < {}", shell::quote(&course.board_name)),
        };
        Ok(TestRun {
            case: case.clone(),
            probe,
            board_file: board.into(),
            command,
            failure,
            answer,
            board: Err(String::new()),
            output,
            errors,
            time: finished.time,
        })
    }

    fn write_board(&self, board: &[u8]) -> Result<(), Stop> {
        let blocked = || Stop::unbuilt("it removed or blocked the place of the board's file");
        for file in &self.board_files {
            if !self.workspace.holds(file) {
                return Err(blocked());
            }
            // The old file is removed first. It may be a link, and writing to a link would change the
            // link's target.
            let _ = fs::remove_file(file);
            let mut new = File::create_new(file).map_err(|cause| match cause.kind() {
                io::ErrorKind::AlreadyExists | io::ErrorKind::PermissionDenied => blocked(),
                _ => cause.into(),
            })?;
            new.write_all(board)?;
        }
        Ok(())
    }

    fn read_answer_file(&self, file: &Path) -> Result<Vec<u8>, String> {
        let name = file
            .strip_prefix(&self.workspace.folder)
            .unwrap_or(file)
            .display();
        match file.canonicalize() {
            Ok(real) if !self.workspace.holds(&real) => {
                Err(format!("{name} is a link out of its folder"))
            }
            // Only a plain file is read, since opening a named pipe would block.
            Ok(real) if real.is_file() => {
                read_limited(&real).map_err(|cause| format!("cannot read {name}: {cause}"))
            }
            _ => Err(format!("it wrote no {name}")),
        }
    }
}

fn launch(line: &str, folder: &Path, kit: Option<&Kit>) -> Launch {
    match kit {
        Some(kit) => kit.launch(line, folder),
        None => Launch::new(line, folder),
    }
}
