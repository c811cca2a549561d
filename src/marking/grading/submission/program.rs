//! How one submission is built and run: as the course says, or as its files show.

use std::path::{Path, PathBuf};

use super::languages::{self, FoundProgram, LANGUAGES};
use super::products::Listing;
use super::sources::word;
use super::{Sources, java};
use crate::format::reader::extension;
use crate::host::shell;
use crate::marking::grading::course::Commands;
use crate::marking::grading::grade::Stop;
use crate::words::as_text;

pub(crate) struct SubmittedProgram {
    /// Where its commands run, from the submission's top.
    pub folder: PathBuf,
    pub build: Option<String>,
    /// `None` until the build has made it.
    run: Option<String>,
    /// Empty, if the course gave the whole command.
    arguments: String,
    is_our_choice: bool,
}

impl SubmittedProgram {
    pub(in crate::marking::grading) fn find(
        top: &Path,
        sources: &Sources,
        commands: &Commands,
    ) -> Result<SubmittedProgram, Stop> {
        let mut program = SubmittedProgram {
            folder: PathBuf::new(),
            build: commands.build.clone(),
            run: commands.run.clone(),
            arguments: String::new(),
            is_our_choice: commands.run.is_none(),
        };
        match (&commands.build, &commands.run) {
            (None, Some(run)) => {
                program.build = build_for(run, top, sources);
                program.is_our_choice = program.build.is_some();
            }
            (Some(_), Some(_)) => {}
            (Some(_), None) => program.arguments.clone_from(&commands.arguments),
            (None, None) => {
                let found = recognise(sources)?;
                program.folder = found.folder;
                program.build = found.build;
                program.run = found.run;
                program.arguments.clone_from(&commands.arguments);
            }
        }
        Ok(program)
    }

    /// Call this after the build.
    pub(in crate::marking::grading) fn find_what_was_made(
        &mut self,
        before: &Listing,
        sources: &Sources,
    ) -> Result<(), Stop> {
        if self.run.is_some() {
            return Ok(());
        }
        let new = before.new_files();
        let programs = new.iter().filter(|name| before.is_program(name));
        let mut programs: Vec<&PathBuf> = programs.collect();
        // A makefile may copy its program to `bin`.
        programs.sort_by_key(|name| name.file_name());
        programs.dedup_by_key(|name| name.file_name());
        let run = |name: &PathBuf| (name.display().to_string(), word(&Path::new(".").join(name)));
        let mut found: Vec<(String, String)> = programs.into_iter().map(run).collect();
        if found.is_empty() {
            found = java_programs(&new, sources);
        }
        if found.is_empty() && self.folder.as_os_str().is_empty() {
            let scripts = languages::python(sources).into_iter();
            found = scripts.filter_map(|it| Some((it.name, it.run?))).collect();
        }
        let none = "the build made no program; correct it, or say what to run with --run";
        self.run = Some(only(found, |it| &it.0, none)?.1);
        Ok(())
    }

    /// The command, with its placeholders. Call this after the build.
    pub fn command(&self) -> String {
        let run = self.run.as_deref().unwrap_or_default();
        format!("{run} {}", self.arguments).trim_end().to_owned()
    }

    /// How the grader chose to build and run it, in words. `None` if the course said it all.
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

fn recognise(sources: &Sources) -> Result<FoundProgram, Stop> {
    let mut found = languages::make(sources);
    if found.is_empty() {
        found = LANGUAGES
            .iter()
            .flat_map(|recognise| recognise(sources))
            .collect();
    }
    let none = "no program was found: no makefile, and no main in Java, C, C++, Go, Rust or \
        Python; say what to run with --run";
    let found = only(found, |it| &it.name, none)?;
    if shell::lacks(found.tool) {
        let problem = format!("it needs {}, which is not on PATH; install it", found.tool);
        return Err(Stop::our_failure(problem));
    }
    Ok(found)
}

fn only<T>(mut found: Vec<T>, name: fn(&T) -> &String, none: &str) -> Result<T, Stop> {
    const MOST_NAMES: usize = 5;
    if found.len() > 1 {
        let shown = found.iter().take(MOST_NAMES);
        let names: Vec<&str> = shown.map(|it| name(it).as_str()).collect();
        return Err(Stop::unbuilt(format!(
            "more than one program fits: {}; choose with --run, and --build if it needs one",
            names.join(" and ")
        )));
    }
    found.pop().ok_or_else(|| Stop::unbuilt(none))
}

/// Each `main` whose class is among the `new` files, with its command.
fn java_programs(new: &[PathBuf], sources: &Sources) -> Vec<(String, String)> {
    let run = |class: String| {
        let file = PathBuf::from(class.replace('.', "/") + ".class");
        let made = new.iter().find(|name| name.ends_with(&file))?;
        let classes = Path::new(".").join(made.ancestors().nth(file.iter().count())?);
        let command = java::run(&classes, &class, sources);
        Some((class, command))
    };
    java::main_classes(sources)
        .into_iter()
        .filter_map(run)
        .collect()
}

/// The build for a `--run` that names something not yet built. What is there already is run as
/// it is, as a student would in their own folder.
fn build_for(run: &str, top: &Path, sources: &Sources) -> Option<String> {
    let first_word = run.split_whitespace().next()?;
    if first_word == "java" && !run.contains(".java") && !run.contains(".jar") {
        let mut files = walkdir::WalkDir::new(top).into_iter().flatten();
        let has_classes = files.any(|file| extension(file.path()) == "class");
        let is_plain = !run.contains(" -cp ")
            && !run.contains(" -classpath ")
            && !run.contains(" --class-path");
        let has_source = sources.with(&["java"]).next().is_some();
        return (has_source && (is_plain || !has_classes)).then(|| java::build(sources));
    }
    let is_missing = first_word.starts_with("./") && !top.join(first_word).exists();
    let mut makefiles = languages::make(sources).into_iter();
    makefiles
        .find(|it| is_missing && it.folder.as_os_str().is_empty())?
        .build
}
