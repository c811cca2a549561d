//! A temporary copy of one submission, in which it is built and run.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::assignment::Assignment;
use super::case::Case;
use super::excerpt::Excerpt;
use super::load::Condition;
use super::run::{Mishap, Run};
use super::watching::{Finished, Hang, MOST_OUTPUT, Watch};
use crate::host::child::describe_exit;
use crate::host::{copying, shell};
use crate::life::Grid;
use crate::marking::answer::{Answer, Reading};

/// A build has this many times a run's limit, and like a run, as long again.
const BUILD_TIMEOUTS: u32 = 6;

pub(super) struct Workspace<'a> {
    pub assignment: &'a Assignment,
    /// Holds the copy, and beside it the streams.
    temporary: TempDir,
    copy: PathBuf,
    /// Where each board is written.
    board_files: Vec<PathBuf>,
}

/// Why a submission could not be run.
pub(super) struct Unbuilt {
    pub why: String,
    pub errors: Excerpt,
}

impl From<String> for Unbuilt {
    fn from(why: String) -> Unbuilt {
        let errors = Excerpt::default();
        Unbuilt { why, errors }
    }
}

impl From<io::Error> for Unbuilt {
    fn from(cause: io::Error) -> Unbuilt {
        let advice = "check that the temporary folder has room, and that the program leaves it be";
        format!("it could not be run ({cause}); {advice}").into()
    }
}

impl<'a> Workspace<'a> {
    pub fn copy_of(folder: &Path, assignment: &'a Assignment) -> Result<Workspace<'a>, Unbuilt> {
        if !folder.is_dir() {
            return Err("it is not a folder; unpack it, or put it in one"
                .to_owned()
                .into());
        }
        let temporary = TempDir::with_prefix("threadlife-")?;
        let copy = temporary.path().join("submission");
        copying::copy_folder(folder, &copy)?;
        Ok(Workspace {
            assignment,
            temporary,
            board_files: vec![copy.join(&assignment.board_name)],
            copy,
        })
    }

    /// The board of `first` is there for a build that reads it.
    pub fn build(&mut self, first: &Case) -> Result<(), Unbuilt> {
        if let Some(line) = &self.assignment.build {
            self.write_board(first)?;
            let timeout = self.assignment.timeout.saturating_mul(BUILD_TIMEOUTS);
            let watch = self.watch(Condition::AsItIs, timeout);
            let finished = watch.run(self.command(line, first), b"")?;
            self.check_build(finished, timeout.saturating_mul(2))?;
        }
        // A program may look for its file beside its source, or among its classes.
        self.board_files.extend(self.namesakes());
        Ok(())
    }

    fn check_build(&self, finished: Finished, limit: Duration) -> Result<(), Unbuilt> {
        let why = match finished.end {
            Ok(status) if status.success() => return Ok(()),
            Ok(status) => format!("the build ended with {}", describe_exit(status)),
            Err(Hang::Flooding) => format!("the build wrote over {} MiB", MOST_OUTPUT >> 20),
            Err(_) => format!("the build had not ended after {limit:?}"),
        };
        let mut errors = self.excerpt(&finished.errors);
        if errors.headline.is_none() {
            errors = self.excerpt(&finished.answer.unwrap_or_default());
        }
        Err(Unbuilt { why, errors })
    }

    /// The files further down that have the board's name.
    fn namesakes(&self) -> Vec<PathBuf> {
        let entries = walkdir::WalkDir::new(&self.copy).min_depth(2).into_iter();
        entries
            .flatten()
            .filter(|entry| entry.file_type().is_file())
            .filter(|entry| entry.file_name() == self.assignment.board_name.as_str())
            .map(walkdir::DirEntry::into_path)
            .collect()
    }

    pub fn run(&self, case: &Arc<Case>, condition: Condition) -> io::Result<Run> {
        let assignment = self.assignment;
        let fill = |text: &String| assignment.text(text, case.generations);
        let answer_name = assignment.answer.as_ref().map(fill);
        let answer_file = answer_name.as_ref().map(|name| self.copy.join(name));
        if let Some(stale) = &answer_file {
            remove_if_there(stale);
        }
        let board = self.write_board(case)?;
        let input = assignment.input.as_ref().map(fill);
        let input = input.map_or(board, |text| (text + "\n").into_bytes());

        let watch = Watch {
            answer_file: answer_file.as_deref(),
            ..self.watch(condition, assignment.timeout)
        };
        let finished = watch.run(self.command(&assignment.run, case), &input)?;
        Ok(Run {
            case: case.clone(),
            condition,
            mishap: match finished.end {
                Ok(status) if status.success() => None,
                Ok(status) => Some(Mishap::Crashed(describe_exit(status))),
                Err(hang) => Some(Mishap::Hung(hang)),
            },
            output: self.excerpt(finished.answer.as_deref().unwrap_or_default()),
            errors: self.excerpt(&finished.errors),
            time: finished.time,
            board: match finished.answer {
                _ if matches!(finished.end, Err(Hang::Flooding)) => Err("it is cut off".to_owned()),
                Some(answer) => read_answer(answer, &case.right),
                None => Err(format!("it wrote no {}", answer_name.unwrap_or_default())),
            },
        })
    }

    fn write_board(&self, case: &Case) -> io::Result<Vec<u8>> {
        let board = self.assignment.sample.write(&case.start, case.generations);
        for file in &self.board_files {
            // What is there may be a link, and must not be written through.
            remove_if_there(file);
            fs::write(file, &board)?;
        }
        Ok(board)
    }

    fn command(&self, line: &str, case: &Case) -> std::process::Command {
        let mut command = shell::command(&self.assignment.command(line, case.generations));
        command.current_dir(&self.copy).env("PWD", &self.copy);
        command
    }

    fn watch(&self, condition: Condition, timeout: Duration) -> Watch<'_> {
        Watch {
            folder: self.temporary.path(),
            answer_file: None,
            condition,
            timeout,
        }
    }

    fn excerpt(&self, bytes: &[u8]) -> Excerpt {
        Excerpt::of(bytes, &format!("{}{MAIN_SEPARATOR}", self.copy.display()))
    }
}

fn remove_if_there(file: &Path) {
    // If it cannot go, the write or the read that follows will say so.
    let _ = fs::remove_file(file);
}

/// As `check` reads it.
fn read_answer(bytes: Vec<u8>, right: &Grid) -> Result<Grid, String> {
    if bytes.is_empty() {
        return Err("its answer is empty".to_owned());
    }
    let answer = Answer::read(bytes, right.size())?;
    answer.board(&Reading::choose(&[(&answer, right)]), right)
}
