//! A watcher looks inside a running program, with the tools of its language.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::observation::{Observation, StudentsCode};
use super::{c, go, java, python};
use crate::host::sandbox::Launch;
use crate::host::shell;
use crate::host::watch::read_limited;
use crate::marking::grading::findings::RaceSearch;
use crate::marking::grading::workspace::Workspace;

/// To add a language, write one of these and name it in `choose`.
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
pub(in crate::marking::grading) struct Kit {
    pub folder: PathBuf,
    pub variables: Vec<(OsString, OsString)>,
    /// What stands before `sh -c COMMAND`, if the command must be wrapped.
    pub launcher: Option<String>,
}

/// What is left after a watched run.
pub(super) struct WatchedRun<'a> {
    pub workspace: &'a Workspace<'a>,
    pub code: StudentsCode<'a>,
    pub kit: &'a Kit,
    /// Its standard error.
    pub errors: &'a str,
}

/// The commands say most, since a hand-in may hold a script in another language beside its program.
pub(super) fn choose(workspace: &Workspace) -> Option<&'static Watcher> {
    let command = workspace.program.command();
    let has = |extensions: &[&str]| workspace.sources.with(extensions).next().is_some();
    let by_command = command
        .split_whitespace()
        .find_map(|word| match word.rsplit('/').next()? {
            "java" => Some(&java::WATCHER),
            name if name.starts_with("python") || name.ends_with(".py") => Some(&python::WATCHER),
            _ => None,
        });
    let by_sources = [
        (has(&["java"]), &java::WATCHER),
        (has(&["go"]), &go::WATCHER),
        (has(&c::EXTENSIONS), &c::WATCHER),
        (has(&["py"]) && !has(&["rs"]), &python::WATCHER),
    ];
    by_command.or(by_sources
        .into_iter()
        .find_map(|(is_there, watcher)| is_there.then_some(watcher)))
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
        })
    }

    /// Returns the `line`, as it is run under this watcher.
    pub fn launch(&self, line: &str, folder: &Path) -> Launch {
        Launch {
            line: match &self.launcher {
                Some(launcher) => format!("{launcher} sh -c {}", shell::quote(line)),
                None => line.to_owned(),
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
}

impl WatchedRun<'_> {
    /// All the files that this run left whose names begin so. Each process writes its own.
    pub fn reports(&self, prefix: &str) -> String {
        const MOST_FILES: usize = 16;
        let is_report = |entry: &fs::DirEntry| {
            // A link could lead to one of the marker's files, and a pipe would never open.
            entry.file_type().is_ok_and(|it| it.is_file())
                && entry.file_name().to_string_lossy().starts_with(prefix)
        };
        let is_in_place = self
            .kit
            .folder
            .canonicalize()
            .is_ok_and(|real| real == self.kit.folder);
        let entries = fs::read_dir(&self.kit.folder)
            .into_iter()
            .flatten()
            .flatten();
        let text = |path: &Path| {
            String::from_utf8_lossy(&read_limited(path).unwrap_or_default()).into_owned()
        };
        let reports = entries
            .filter(|entry| is_in_place && is_report(entry))
            .take(MOST_FILES);
        reports.map(|entry| text(&entry.path())).collect()
    }

    /// What one of our own watchers wrote.
    pub fn observation(&self) -> Observation {
        Observation::read(&self.reports("report."), self.code)
    }
}
