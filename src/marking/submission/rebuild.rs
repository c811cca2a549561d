//! Choosing a build when the user gave `--run` but no `--build`.
//!
//! A program that was handed in already built must never run in place of its source. So we build the
//! source, and put the result wherever the command, or a script that the command starts, expects a
//! program.

use std::path::{Path, PathBuf};

use super::languages::{self, NATIVE};
use super::products::{is_library, is_machine_code};
use super::sources::word;
use super::{Sources, java};
use crate::format::reader::extension;
use crate::host::shell::quote;
use crate::marking::sandbox::copying::stays_inside;
use crate::marking::stop::{Choice, Stop};

const CLASS_PATH_OPTIONS: [&str; 3] = ["-cp", "-classpath", "--class-path"];

pub(super) struct Rebuild {
    pub line: String,
    /// The paths, from the submission's top, at which the new program must be found.
    pub places: Vec<PathBuf>,
}

/// The command of `--run`, with the files of one submission.
pub(super) struct GivenRun<'a> {
    pub words: Vec<&'a str>,
    pub top: &'a Path,
    pub sources: &'a Sources,
    /// The built files that were handed in.
    pub products: &'a [PathBuf],
}

impl GivenRun<'_> {
    /// Returns `true` if the command starts a built file directly. Any other command may be a script
    /// that does its own build, so our build may then fail without harm.
    pub fn needs_a_build(&self) -> bool {
        self.runs_classes() || self.native_program().is_some()
    }

    /// Returns `None` if the command runs source, or if there is no source to build.
    pub fn rebuild(&self) -> Result<Option<Rebuild>, Stop> {
        let is_javas = |file: &PathBuf| ["class", "jar"].contains(&&*extension(file));
        let mut places: Vec<PathBuf> = match self.native_program() {
            Some(program) => vec![program],
            None if self.runs_classes() || self.products.iter().any(is_javas) => {
                return self.for_java().map(Some);
            }
            None => self.products.to_vec(),
        };
        places
            .retain(|file| !self.top.join(file).exists() || is_machine_code(&self.top.join(file)));
        let mut found = languages::programs_in(self.sources, &NATIVE);
        if places.is_empty() || (found.is_empty() && self.products.is_empty()) {
            return Ok(None);
        }
        // Of `life.c` and `demo.c`, the first is the source of `./life`.
        let is_namesake = |name: &str| {
            places
                .iter()
                .any(|it| it.file_stem() == Path::new(name).file_stem())
        };
        if found.iter().any(|program| is_namesake(&program.name)) {
            found.retain(|program| is_namesake(&program.name));
        }
        let none =
            "its source has no main, and the program that was handed in is not run; give --build";
        let program = languages::choose(found, self.sources, none)?;
        let line = program.build_from_top().unwrap_or_default();
        places.retain(|file| !is_library(file));
        Ok(Some(Rebuild { line, places }))
    }

    /// Returns the file that the command starts, such as `life` for `./life`, if that file is machine
    /// code or is missing.
    fn native_program(&self) -> Option<PathBuf> {
        let first = self.words.first()?;
        let is_a_path = first.contains('/') || cfg!(windows);
        let path = own_path(first).filter(|_| is_a_path)?;
        let is_handed_in = |path: &PathBuf| self.products.contains(path);
        let handed_in = [path.clone(), path.with_extension("exe")]
            .into_iter()
            .find(is_handed_in);
        let is_missing = first.contains(['/', '\\']) && !self.top.join(&path).exists();
        handed_in.or(is_missing.then_some(path))
    }

    fn runs_classes(&self) -> bool {
        let is_java = self
            .words
            .first()
            .is_some_and(|it| it.rsplit('/').next() == Some("java"));
        let runs_source = self.words.iter().any(|word| word.ends_with(".java"));
        let runs_a_library = self.value_after(&["-jar"]).is_some() && self.jar().is_none();
        let has_source = self.sources.with(&["java"]).next().is_some();
        is_java && has_source && !runs_source && !runs_a_library
    }

    fn for_java(&self) -> Result<Rebuild, Stop> {
        let line = match self.jar() {
            Some(jar) => self.line_for_jar(&jar)?,
            None => java::build(&self.folder_of_classes(), self.sources),
        };
        Ok(Rebuild {
            line,
            places: Vec::new(),
        })
    }

    /// Returns the jar of the student's own classes, if the command needs that jar.
    fn jar(&self) -> Option<PathBuf> {
        let is_own = |jar: &PathBuf| self.products.contains(jar) || !self.top.join(jar).exists();
        if let Some(jar) = self.value_after(&["-jar"]) {
            return own_path(jar).filter(is_own);
        }
        let mut jars = self.products.iter().filter(|file| extension(file) == "jar");
        let is_script = self.words.first().is_some_and(|it| !it.ends_with("java"));
        let has_classes = self.products.iter().any(|file| extension(file) == "class");
        let is_used =
            |jar: &&PathBuf| self.class_path().contains(jar) || (is_script && !has_classes);
        jars.find(is_used).cloned()
    }

    fn line_for_jar(&self, jar: &Path) -> Result<String, Stop> {
        let classes = Path::new("classes-of-the-jar");
        let mut options = format!("--create --file {}", word(jar));
        if !self.class_path().iter().any(|entry| entry == jar) {
            let none = "its source has no main, and the jar that was handed in is not run";
            let choice = |class: String| Choice {
                build: Some(java::build(Path::new("."), self.sources)),
                run: Some(java::run(Path::new("."), &class, self.sources)),
                name: class,
                is_in_one_folder: false,
            };
            let main = languages::only(java::main_classes(self.sources), choice, none)?;
            options += &format!(" --main-class {}", quote(&main));
        }
        let compile = java::build(classes, self.sources);
        Ok(format!("{compile} && jar {options} -C {} .", word(classes)))
    }

    /// Returns the folder to compile the classes into. For a `java` command, its class path decides. A
    /// script most likely uses the folder of the classes that were handed in.
    fn folder_of_classes(&self) -> PathBuf {
        let is_a_folder = |entry: &PathBuf| extension(entry) != "jar" && !entry.ends_with("*");
        let of_handed_in = || {
            let mains = java::main_classes(self.sources);
            mains
                .iter()
                .find_map(|class| java::root_of(class, self.products))
        };
        let folder = match self.runs_classes() {
            true => self.class_path().into_iter().find(is_a_folder),
            false => of_handed_in(),
        };
        Path::new(".")
            .join(folder.unwrap_or_default())
            .components()
            .collect()
    }

    fn class_path(&self) -> Vec<PathBuf> {
        let list = self.value_after(&CLASS_PATH_OPTIONS).unwrap_or_default();
        let entries = list.split_terminator(if cfg!(windows) { ';' } else { ':' });
        entries.filter_map(own_path).collect()
    }

    fn value_after(&self, options: &[&str]) -> Option<&str> {
        let mut pairs = self.words.windows(2);
        Some(pairs.find(|pair| options.contains(&pair[0]))?[1])
    }
}

/// Returns the path without its `./`, or `None` if the word names nothing in the submission.
fn own_path(word: &str) -> Option<PathBuf> {
    let path = Path::new(word);
    let is_plain = stays_inside(path) && !word.contains(['$', '{', '=', '~', '(']);
    is_plain.then(|| path.strip_prefix(".").unwrap_or(path).to_owned())
}
