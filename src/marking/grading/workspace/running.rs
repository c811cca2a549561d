//! Running one case in a submission's copy.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::Workspace;
use crate::host::child::describe_exit;
use crate::host::shell;
use crate::marking::detectors::{Kit, Probe};
use crate::marking::grading::case::Case;
use crate::marking::grading::grade::Stop;
use crate::marking::grading::placeholders::{fill_command, fill_text};
use crate::marking::grading::run::{RunFailure, TestRun};
use crate::marking::sandbox::watch::{self, Hang, RunEnd, Watch};
use crate::marking::{Answer, Sample};

impl Workspace<'_> {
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
}
