//! Putting our own script in the place of a compiler, under any name that the makefile uses for the
//! compiler.
//!
//! A compiler that is found through `PATH` gets a script of the same name, earlier on `PATH`. Where a
//! compiler is named by its path, as in `CC = /usr/bin/gcc`, we edit the files of the detector's copy to
//! name our script.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

use super::kit::{Kit, ends_a_word};
use crate::host::child::hold_spawns;
use crate::host::shell::quote;
use crate::marking::submission::sources::{MOST_BYTES, is_own};
use crate::marking::workspace::Workspace;

pub(super) struct Tool {
    /// The names that a build may use without writing them anywhere, as `make` does with `cc`.
    pub usual_names: &'static [&'static str],
    /// Returns `true` for any other name of the tool, such as `gcc-12`.
    pub is_also_named: fn(&str) -> bool,
    /// The script runs the real tool as `"$real"`, and finds the detector's files in `"$tools"`.
    pub script: &'static str,
}

impl Tool {
    pub fn replace(&self, workspace: &Workspace, kit: &mut Kit) -> Result<(), String> {
        if !cfg!(target_os = "linux") {
            return Err("it works only on Linux".to_owned());
        }
        let path = workspace.variable("PATH").unwrap_or_default();
        let is_on_path = |name: &str| env::split_paths(path).any(|it| it.join(name).is_file());
        for real in self.names_in_use(workspace) {
            let mut name = real.clone();
            if real.starts_with('/') {
                name = format!("watched-tool-{}", kit.renamed_tools.len());
                kit.renamed_tools.push((real.clone(), name.clone()));
            } else if !is_on_path(&real) {
                continue;
            }
            let settings = format!("real={}\nPATH=$THREADLIFE_PATH\n", quote(&real));
            kit.write_script(&name, &settings, self.script)?;
        }
        kit.set("THREADLIFE_PATH", path);
        edit_files(workspace, is_for_building, |text| kit.rename_tools(text))?;
        kit.put_first("PATH", workspace)
    }

    fn names_in_use(&self, workspace: &Workspace) -> BTreeSet<String> {
        let mut texts: Vec<String> = files(workspace, is_for_building).map(|it| it.1).collect();
        texts.extend(workspace.program.build.clone());
        texts.push(workspace.program.command());
        let is_the_tool = |word: &&str| {
            let name = word.rsplit('/').next().unwrap_or_default();
            let is_known = self.usual_names.contains(&name) || (self.is_also_named)(name);
            is_known && (name == *word || (word.starts_with('/') && Path::new(word).is_file()))
        };
        let words = texts.iter().flat_map(|text| text.split(ends_a_word));
        let names = words
            .filter(is_the_tool)
            .chain(self.usual_names.iter().copied());
        names.map(str::to_owned).collect()
    }
}

fn is_for_building(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    ["", "mk", "make", "inc", "sh", "cmake"]
        .iter()
        .any(|it| extension == *it)
        || file.ends_with("CMakeLists.txt")
}

/// Applies `edit` to the files that `is_wanted` picks. Use this only in a copy that was made for a
/// detector. `edit` must not add or remove lines, since reports give line numbers.
pub(super) fn edit_files(
    workspace: &Workspace,
    is_wanted: fn(&Path) -> bool,
    edit: impl Fn(&str) -> String,
) -> Result<(), String> {
    let _no_child_may_begin = hold_spawns();
    for (path, text) in files(workspace, is_wanted) {
        let edited = edit(&text);
        if edited != text {
            fs::write(path, edited).map_err(|cause| format!("cannot change a file ({cause})"))?;
        }
    }
    Ok(())
}

/// Returns the path and the text of each of the student's files that `is_wanted` picks.
fn files(
    workspace: &Workspace,
    is_wanted: fn(&Path) -> bool,
) -> impl Iterator<Item = (PathBuf, String)> {
    let entries = WalkDir::new(&workspace.copy).into_iter();
    let entries = entries.filter_entry(is_own).flatten();
    entries.filter_map(move |entry| {
        let data = entry.metadata().ok()?;
        let is_text = data.is_file() && data.len() <= MOST_BYTES && is_wanted(entry.path());
        let bytes = is_text.then(|| fs::read(entry.path()))?.ok()?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        (!text.contains('\0')).then(|| (entry.into_path(), text))
    })
}
