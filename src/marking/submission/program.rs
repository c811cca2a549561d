//! How one submission is built and run: as the course says, or as its files show.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::kinds::is_other_archive;
use super::languages::{self, LANGUAGES, only};
use super::products::{self, Listing};
use super::rebuild::GivenRun;
use super::sources::word;
use super::{Sources, java};
use crate::marking::stop::{Choice, Stop};
use crate::marking::submission::Commands;
use crate::words::as_text;

const NO_MAIN: &str = "that file has no main; give the file that has one, or the whole folder";

pub(in crate::marking) struct SubmittedProgram {
    /// The folder in which the commands run, relative to the submission's top folder.
    pub folder: PathBuf,
    pub build: Option<String>,
    /// True if the command may do its own build, so that a failure of our build proves nothing.
    pub is_build_optional: bool,
    /// The built files that were handed in, relative to the top folder. These files must never run.
    pub handed_in: Vec<PathBuf>,
    /// The paths, relative to the top folder, at which the course's command expects the program that we
    /// build.
    pub places: Vec<PathBuf>,
    /// The command that starts the program. It may be `None` until the build has made a program.
    run: Option<String>,
    /// Empty, if the course gave the whole command.
    arguments: String,
    is_our_choice: bool,
}

impl SubmittedProgram {
    /// `main_file` is the source file that the user named, if any.
    pub fn find(
        top: &Path,
        main_file: Option<&Path>,
        sources: &mut Sources,
        commands: &Commands,
    ) -> Result<SubmittedProgram, Stop> {
        let handed_in = products::handed_in(top, sources);
        sources.files.retain(|file| !handed_in.contains(&file.path));
        let mut program = SubmittedProgram {
            folder: PathBuf::new(),
            build: commands.build.clone(),
            is_build_optional: false,
            handed_in,
            places: Vec::new(),
            run: commands.run.clone(),
            arguments: String::new(),
            is_our_choice: commands.run.is_none(),
        };
        match (&commands.build, &commands.run) {
            (None, Some(run)) => program.plan_rebuild(run, top, sources)?,
            (Some(_), Some(_)) => {}
            (Some(_), None) => program.arguments.clone_from(&commands.arguments),
            (None, None) => {
                let (found, none) = match main_file {
                    Some(file) => (languages::programs_of_file(file, sources), NO_MAIN),
                    None => (
                        languages::programs_in(sources, &LANGUAGES),
                        why_no_program(top),
                    ),
                };
                let found = languages::choose(found, sources, none)?;
                program.folder = found.folder;
                program.build = found.build;
                program.run = found.run;
                program.arguments.clone_from(&commands.arguments);
            }
        }
        if program.build.is_none() {
            // A script may load a library that we do not know how to build.
            program.handed_in.retain(|file| !products::is_library(file));
        }
        Ok(program)
    }

    fn plan_rebuild(&mut self, run: &str, top: &Path, sources: &Sources) -> Result<(), Stop> {
        let words = run.split_whitespace();
        let given = GivenRun {
            words: words.map(|word| word.trim_matches(['\'', '"'])).collect(),
            top,
            sources,
            products: &self.handed_in,
        };
        self.is_build_optional = !given.needs_a_build();
        match given.rebuild() {
            Ok(Some(rebuild)) => {
                self.build = Some(rebuild.line);
                self.places = rebuild.places;
                self.is_our_choice = true;
                Ok(())
            }
            Err(stop) if !self.is_build_optional => Err(stop),
            _ => Ok(()),
        }
    }

    /// Returns the new program that belongs at `place`. Call this after the build.
    pub fn made_for(&self, place: &Path, before: &Listing) -> Result<PathBuf, Stop> {
        let new = before.new_files();
        let mut programs = before.programs_among(&new);
        if programs
            .iter()
            .any(|it| it.file_name() == place.file_name())
        {
            programs.retain(|it| it.file_name() == place.file_name());
        }
        let none = format!("the build did not make {}; correct it", place.display());
        only(programs, |it| self.choice_of_file(it), &none).cloned()
    }

    /// Returns the commands that choose a program which the build has made.
    fn choice_of(&self, name: String, run: String) -> Choice {
        Choice {
            name,
            build: self
                .build
                .as_ref()
                .map(|it| languages::in_folder(&self.folder, it)),
            run: Some(run),
            is_in_one_folder: false,
        }
    }

    fn choice_of_file(&self, file: &Path) -> Choice {
        let run = word(&Path::new(".").join(&self.folder).join(file));
        self.choice_of(file.display().to_string(), run)
    }

    /// Chooses the program to run from the files that the build made, unless the command is already
    /// known.
    pub fn find_what_was_made(&mut self, before: &Listing, sources: &Sources) -> Result<(), Stop> {
        if self.run.is_some() {
            return Ok(());
        }
        let new = before.new_files();
        let programs = before.programs_among(&new);
        let none = "the build made no program; correct it, or say what to run with --run";
        if !programs.is_empty() {
            let file = only(programs, |it| self.choice_of_file(it), none)?;
            self.run = Some(word(&Path::new(".").join(file)));
            return Ok(());
        }
        let mut found = java_programs(&new, Path::new("."), sources);
        if found.len() > 1 {
            // The commands of a choice run in the top folder.
            found = java_programs(&new, &Path::new(".").join(&self.folder), sources);
        }
        if found.is_empty() && self.folder.as_os_str().is_empty() {
            let scripts = languages::python(sources).into_iter();
            found = scripts.filter_map(|it| Some((it.name, it.run?))).collect();
        }
        let (_, run) = only(found, |(name, run)| self.choice_of(name, run), none)?;
        self.run = Some(run);
        Ok(())
    }

    /// Returns the command, with its placeholders not filled in. Call this after the build.
    pub fn command(&self) -> String {
        let run = self.run.as_deref().unwrap_or_default();
        format!("{run} {}", self.arguments).trim_end().to_owned()
    }

    pub fn set_arguments(&mut self, arguments: String) {
        self.arguments = arguments;
    }

    /// Describes how the grader chose to build and run the program. Returns `None` if the course gave
    /// the commands.
    pub fn choice(&self) -> Option<String> {
        let built = self
            .build
            .as_ref()
            .map(|line| format!("built with `{line}`"));
        let run = self
            .run
            .as_ref()
            .map(|_| format!("run as `{}`", self.command()));
        let steps: Vec<String> = built.into_iter().chain(run).collect();
        self.is_our_choice.then(|| as_text(&steps.join(", and ")))
    }
}

fn why_no_program(top: &Path) -> &'static str {
    let mut files = WalkDir::new(top).into_iter().flatten();
    match files.any(|file| is_other_archive(file.path())) {
        true => "no program was found, and only a .zip is unpacked; unpack its archive by hand",
        false => {
            "no program was found: no makefile, and no main in Java, C, C++, Go, Rust or Python; \
             say what to run with --run"
        }
    }
}

/// Returns the name and the command of each class that has a `main` and is among the `new` files.
/// The paths in `new` start from `folder`.
fn java_programs(new: &[PathBuf], folder: &Path, sources: &Sources) -> Vec<(String, String)> {
    let run = |class: String| {
        let classes = folder.join(java::root_of(&class, new)?);
        let command = java::run(&classes, &class, sources);
        Some((class, command))
    };
    java::main_classes(sources)
        .into_iter()
        .filter_map(run)
        .collect()
}
