//! The files and environment variables through which a detector gets into a program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::host::child::hold_spawns;
use crate::host::shell;
use crate::marking::sandbox::Launch;
use crate::marking::sandbox::copying::set_mode;
use crate::marking::sandbox::supervisor::{MOST_OUTPUT, read_limited};
use crate::marking::workspace::Workspace;

/// A detector's files and settings, inside one copy of a submission.
#[derive(Clone)]
pub(in crate::marking) struct Kit {
    pub(super) folder: PathBuf,
    pub(super) variables: Vec<(OsString, OsString)>,
    /// The shell words to put before `sh -c COMMAND`, if the command must be wrapped.
    pub(super) launcher: Option<String>,
    /// The path of each compiler that a command may name, and the name of our script for it.
    pub(super) renamed_tools: Vec<(String, String)>,
}

impl Kit {
    /// Makes an empty kit. Its folder has a random name, so the submission cannot have put a file there.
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

    /// Returns the `Launch` that runs the command `line` in `folder` under this kit.
    pub fn launch(&self, line: &str, folder: &Path) -> Launch {
        let line = self.rename_tools(line);
        let line = match &self.launcher {
            Some(launcher) => format!("{launcher} sh -c {}", shell::quote(&line)),
            None => line,
        };
        Launch {
            variables: self.variables.clone(),
            ..Launch::new(&line, folder)
        }
    }

    pub(super) fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.variables.push((name.into(), value.into()));
    }

    /// Puts the kit's folder first in the variable `name`, which is a list such as `PATH`.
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

    /// Returns the text of all the files in the kit's folder whose names begin with `prefix`.
    pub(super) fn reports(&self, prefix: &str) -> String {
        const MOST_FILES: usize = 500;
        let is_report = |entry: &fs::DirEntry| {
            // Only plain files are read. A link could lead to a marker's file, and opening a pipe would
            // block.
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

    /// Returns `text` with the name of our script in place of each path in `renamed_tools`.
    pub(super) fn rename_tools(&self, text: &str) -> String {
        let rename = |word_and_end: &str| {
            let word = word_and_end.trim_end_matches(ends_a_word);
            match self.renamed_tools.iter().find(|(real, _)| real == word) {
                Some((_, ours)) => word_and_end.replacen(word, ours, 1),
                None => word_and_end.to_owned(),
            }
        };
        text.split_inclusive(ends_a_word).map(rename).collect()
    }

    /// Writes an executable shell script. `settings` are lines of shell that go before the text of
    /// `script`.
    pub(super) fn write_script(
        &self,
        name: &str,
        settings: &str,
        script: &str,
    ) -> Result<(), String> {
        let text = format!("#!/bin/sh\ntools=$(dirname \"$0\")\n{settings}{script}");
        let _no_child_may_begin = hold_spawns();
        set_mode(&self.write(name, text)?, 0o700).map_err(|cause| cause.to_string())
    }
}

pub(super) fn ends_a_word(character: char) -> bool {
    character.is_whitespace() || "=\"';&|(@".contains(character)
}
