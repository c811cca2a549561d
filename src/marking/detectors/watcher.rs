//! A watcher looks inside a running program, with the tools of its language.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::observation::{Observation, StudentsCode};
use super::{c, go, java, python, rust};
use crate::host::shell;
use crate::marking::grading::findings::RaceSearch;
use crate::marking::grading::workspace::Workspace;
use crate::marking::sandbox::Launch;
use crate::marking::sandbox::watch::{MOST_OUTPUT, read_limited};

/// To add a language, write one of these and name it in `candidates`.
pub(super) struct Watcher {
    pub language: &'static str,
    /// Whether the program must be built again, with the watcher's variables.
    pub needs_own_build: bool,
    /// Writes the watcher's files, and sets its variables. The error says why it cannot run.
    pub install: fn(&Workspace, &mut Kit) -> Result<(), String>,
    /// Sets what differs from one run to the next.
    pub prepare_run: fn(&WatchPlan, &mut Kit),
    pub read: fn(&WatchedRun) -> Observation,
    /// With `Delays`, the first run has none, and only counts the threads.
    pub search: RaceSearch,
    pub most_runs: u32,
}

pub(super) struct WatchPlan {
    /// From 0.
    pub number: u32,
    /// Whether this case has hung before.
    pub expects_a_hang: bool,
    /// After this long, the watcher stops the program itself.
    pub time: Duration,
}

/// A watcher's files and settings, inside one copy of a submission.
#[derive(Clone)]
pub(in crate::marking) struct Kit {
    pub folder: PathBuf,
    pub variables: Vec<(OsString, OsString)>,
    /// What stands before `sh -c COMMAND`, if the command must be wrapped.
    pub launcher: Option<String>,
    /// The path of each compiler that a command may name, and the name of our script for it.
    pub renamed_tools: Vec<(String, String)>,
}

/// What is left after a watched run.
pub(super) struct WatchedRun<'a> {
    pub workspace: &'a Workspace<'a>,
    pub code: StudentsCode<'a>,
    pub kit: &'a Kit,
    /// The kit under which the program was built.
    pub build_kit: &'a Kit,
    /// Its standard error.
    pub errors: &'a str,
}

/// Returns the watchers to try, in order. A hand-in may hold a script or a viewer in another
/// language beside its program.
pub(super) fn candidates(workspace: &Workspace) -> Vec<&'static Watcher> {
    let command = workspace.program.command();
    let by_command = |word: &str| match word.rsplit('/').next()? {
        "java" => Some(&java::WATCHER),
        name if name.starts_with("python") || name.ends_with(".py") => Some(&python::WATCHER),
        _ => None,
    };
    let named = command.split_whitespace().find_map(by_command);
    let by_extension: [(&[&str], _); 5] = [
        (&["rs"], &rust::WATCHER),
        (&["go"], &go::WATCHER),
        (&c::EXTENSIONS, &c::WATCHER),
        (&["java"], &java::WATCHER),
        (&["py"], &python::WATCHER),
    ];
    let has = |extensions| workspace.sources.with(extensions).next().is_some();
    let fitting = by_extension
        .into_iter()
        .filter(|(extensions, _)| has(extensions));
    let others = fitting.map(|(_, watcher)| watcher);
    let others = others.filter(|it| named.is_none_or(|named| named.language != it.language));
    named.into_iter().chain(others).collect()
}

impl Kit {
    /// The folder has a name that nothing in the copy can have prepared for.
    pub(super) fn new(workspace: &Workspace) -> io::Result<Kit> {
        let folder = tempfile::Builder::new()
            .prefix(".threadlife-watcher")
            .tempdir_in(&workspace.copy)?;
        let folder = folder.keep().canonicalize()?;
        Ok(Kit {
            folder,
            variables: Vec::new(),
            launcher: None,
            renamed_tools: Vec::new(),
        })
    }

    /// Returns the `line`, as it is run under this watcher.
    pub fn launch(&self, line: &str, folder: &Path) -> Launch {
        let line = self.rename_tools(line);
        Launch {
            line: match &self.launcher {
                Some(launcher) => format!("{launcher} sh -c {}", shell::quote(&line)),
                None => line,
            },
            folder: folder.to_owned(),
            variables: self.variables.clone(),
        }
    }

    pub(super) fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.variables.push((name.into(), value.into()));
    }

    /// Puts a folder first in a list such as `PATH`.
    pub(super) fn put_first(&mut self, name: &str, workspace: &Workspace) -> Result<(), String> {
        let others = workspace
            .variable(name)
            .into_iter()
            .flat_map(std::env::split_paths);
        let list = std::env::join_paths([self.folder.clone()].into_iter().chain(others));
        self.set(name, list.map_err(|cause| cause.to_string())?);
        Ok(())
    }

    pub(super) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<PathBuf, String> {
        let path = self.folder.join(name);
        fs::write(&path, content).map_err(|cause| format!("cannot write its files ({cause})"))?;
        Ok(path)
    }

    /// A copy for one run, with a new folder for its reports.
    pub(super) fn for_run(&self, workspace: &Workspace, plan: &WatchPlan) -> io::Result<Kit> {
        let mut kit = Kit {
            folder: Kit::new(workspace)?.folder,
            ..self.clone()
        };
        kit.set("THREADLIFE_REPORTS", kit.folder.clone());
        kit.set("THREADLIFE_SECONDS", plan.time.as_secs().to_string());
        Ok(kit)
    }

    /// Returns the text of all the files in the kit's folder whose names begin so.
    pub(super) fn reports(&self, prefix: &str) -> String {
        const MOST_FILES: usize = 500;
        let is_report = |entry: &fs::DirEntry| {
            // A link could lead to one of the marker's files, and a pipe would never open.
            entry.file_type().is_ok_and(|it| it.is_file())
                && entry.file_name().to_string_lossy().starts_with(prefix)
        };
        let is_in_place = self
            .folder
            .canonicalize()
            .is_ok_and(|real| real == self.folder);
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let text = |path: &Path| {
            String::from_utf8_lossy(&read_limited(path).unwrap_or_default()).into_owned()
        };
        let reports = entries
            .filter(|entry| is_in_place && is_report(entry))
            .take(MOST_FILES);
        let mut all = String::new();
        for report in reports {
            if all.len() as u64 <= MOST_OUTPUT {
                all += &text(&report.path());
            }
        }
        all
    }
}

impl WatchedRun<'_> {
    /// Reads what one of our own watchers wrote. Each process writes a file of its own.
    pub fn observation(&self) -> Observation {
        Observation::read(&self.kit.reports("report."), self.code)
    }
}
