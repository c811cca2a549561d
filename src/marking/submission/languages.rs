//! Each language of hand-ins: how to recognise a program, build it and run it.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::sources::{CPP, MAKEFILES, Source, Sources, word};
use super::{java, needs};
use crate::host::shell;
use crate::marking::stop::{Choice, Stop};

/// A program that was found in a submission. A submission may hold several.
pub(super) struct FoundProgram {
    /// A name such as `life.c`, for the error when two programs fit.
    pub name: String,
    /// The file that has the `main`, or the makefile.
    pub file: PathBuf,
    /// The folder in which the commands run, relative to the submission's top folder.
    pub folder: PathBuf,
    pub build: Option<String>,
    /// The command, without arguments. With `None`, we run the program that the build makes.
    pub run: Option<String>,
    /// The compiler or interpreter that the grader's machine must have.
    pub tool: &'static str,
}

pub(super) type Recogniser = fn(&Sources) -> Vec<FoundProgram>;

pub(super) const LANGUAGES: [Recogniser; 5] = [java, c_and_cpp, go, rust, python];
/// The languages whose build makes machine code.
pub(super) const NATIVE: [Recogniser; 3] = [c_and_cpp, go, rust];

const PROGRAM: &str = "built-program";

impl FoundProgram {
    fn of(source: &Source, tool: &'static str) -> FoundProgram {
        FoundProgram {
            name: source.path.to_string_lossy().into_owned(),
            file: source.path.clone(),
            folder: PathBuf::new(),
            build: None,
            run: None,
            tool,
        }
    }

    /// Returns the build as a command that runs in the submission's top folder.
    pub fn build_from_top(&self) -> Option<String> {
        Some(in_folder(&self.folder, self.build.as_ref()?))
    }

    /// Returns the commands that build and run this program, and leave the other programs among
    /// `sources` alone.
    fn choice(self, sources: &Sources) -> Choice {
        let is_a_project = ["make", "cargo"].contains(&self.tool);
        let needed = needs::of_file(&self.file, sources).files;
        let is_beside = |source: &Source| source.path.parent() == self.file.parent();
        let is_in_one_folder = !is_a_project && needed.iter().all(is_beside);
        let mut alone = programs_of_file(&self.file, sources).into_iter();
        let program = alone.find(|it| it.name == self.name).unwrap_or(self);
        Choice {
            build: program.build_from_top(),
            run: program
                .run
                .filter(|_| program.folder.as_os_str().is_empty()),
            name: program.name,
            is_in_one_folder,
        }
    }

    /// Sets the build to `line`, which must make a file named `PROGRAM`, and runs that file.
    fn compiled(self, line: String) -> FoundProgram {
        FoundProgram {
            build: Some(line),
            run: Some(format!(".{MAIN_SEPARATOR}{PROGRAM}")),
            ..self
        }
    }
}

/// Returns the programs that makefiles build. With no makefile, returns the programs in the `languages`.
pub(super) fn programs_in(sources: &Sources, languages: &[Recogniser]) -> Vec<FoundProgram> {
    let by_makefile = projects(sources, &MAKEFILES, "make", "make");
    if !by_makefile.is_empty() {
        return by_makefile;
    }
    let by_language = languages.iter().flat_map(|recognise| recognise(sources));
    by_language.collect()
}

/// Returns the programs whose `main` is in `file`. Their builds use only the sources that `file` needs.
pub(super) fn programs_of_file(file: &Path, sources: &Sources) -> Vec<FoundProgram> {
    // For Python we look only at `file`, or else an imported module with a main guard would be chosen.
    let own = match file.extension().is_some_and(|it| it == "py") {
        true => sources.only(|source| source.path == file),
        false => needs::of_file(file, sources),
    };
    let mut found = programs_in(&own, &LANGUAGES);
    found.retain(|program| program.file == file);
    found
}

/// Returns the only program that was found among `sources`, if this machine can build it. `none` is the
/// error if no program was found.
pub(super) fn choose(
    found: Vec<FoundProgram>,
    sources: &Sources,
    none: &str,
) -> Result<FoundProgram, Stop> {
    let found = only(found, |it| it.choice(sources), none)?;
    if shell::lacks(found.tool) {
        let problem = format!("it needs {}, which is not on PATH; install it", found.tool);
        return Err(Stop::our_failure(problem));
    }
    Ok(found)
}

/// Returns the only item that was `found`. `none` is the error if nothing was found.
pub(super) fn only<T>(
    mut found: Vec<T>,
    choice: impl Fn(T) -> Choice,
    none: &str,
) -> Result<T, Stop> {
    const MOST_CHOICES: usize = 20;
    if found.len() > 1 {
        let choices = found.into_iter().take(MOST_CHOICES).map(choice);
        return Err(Stop::must_choose(choices.collect()));
    }
    found.pop().ok_or_else(|| Stop::unbuilt(none))
}

/// Returns a command that runs `line` in `folder`.
pub(super) fn in_folder(folder: &Path, line: &str) -> String {
    match folder.as_os_str().is_empty() {
        true => line.to_owned(),
        false => format!("cd {} && {line}", word(folder)),
    }
}

/// Returns a program for each of the shallowest files with one of these `names`, such as a makefile.
/// Such a file builds everything below its folder.
fn projects(
    sources: &Sources,
    names: &[&str],
    tool: &'static str,
    line: &str,
) -> Vec<FoundProgram> {
    let mut files: Vec<&Source> = sources.files.iter().collect();
    files.retain(|it| it.is_named(names));
    let depth = |source: &Source| source.path.iter().count();
    let least = files.first().map(|first| depth(first));
    files.retain(|source| Some(depth(source)) == least);
    files.dedup_by_key(|source| source.folder());
    let candidate = |source: &Source| FoundProgram {
        folder: source.folder().to_owned(),
        build: Some(line.to_owned()),
        ..FoundProgram::of(source, tool)
    };
    files.into_iter().map(candidate).collect()
}

fn rust(sources: &Sources) -> Vec<FoundProgram> {
    let build = "cargo build --release --offline --quiet";
    let projects = projects(sources, &["Cargo.toml"], "cargo", build);
    if !projects.is_empty() {
        return projects;
    }
    let candidate = |main: &Source| {
        let line = format!("rustc --edition 2021 -O {} -o {PROGRAM}", word(&main.path));
        FoundProgram::of(main, "rustc").compiled(line)
    };
    let mains = sources.with(&["rs"]).filter(|source| source.has_main());
    mains.map(candidate).collect()
}

fn java(sources: &Sources) -> Vec<FoundProgram> {
    let build = java::build(Path::new("."), sources);
    let mut found = Vec::new();
    for source in java::own_files(sources) {
        let classes = java::main_classes_in(source);
        for class in &classes {
            let mut program = FoundProgram::of(source, "javac");
            if classes.len() > 1 {
                program.name = format!("{class} in {}", program.name);
            }
            program.build = Some(build.clone());
            program.run = Some(java::run(Path::new("."), class, sources));
            found.push(program);
        }
    }
    found
}

fn c_and_cpp(sources: &Sources) -> Vec<FoundProgram> {
    let is_unit = |source: &&Source| source.is(&["c"]) || source.is(&CPP);
    let headers = sources.with(&["h", "hpp"]);
    let all = sources.files.iter().filter(is_unit).chain(headers.clone());
    let is_included = |unit: &&Source| {
        let name = format!("{}\"", unit.file_name());
        let mut lines = all.clone().flat_map(|source| source.text.lines());
        lines.any(|line| line.contains("#include") && line.trim_end().ends_with(&name))
    };
    let units = sources.files.iter().filter(is_unit);
    let units = units.filter(|it| !is_included(it));
    let (mains, others): (Vec<&Source>, Vec<&Source>) = units.partition(|it| it.has_main());

    let mut flags = vec!["-pthread".to_owned()];
    if all
        .clone()
        .any(|it| it.text.contains("pragma omp") || it.text.contains("omp.h"))
    {
        flags.push("-fopenmp".to_owned());
    }
    flags.extend(
        headers.map(|header| format!("-I {}", word(&Path::new(".").join(header.folder())))),
    );
    flags.dedup();
    let candidate = |main: &Source| {
        let units = [&[main], &others[..]].concat();
        let is_cpp = units.iter().any(|unit| unit.is(&CPP));
        let unit = |unit: &&Source| match is_cpp && unit.is(&["c"]) {
            true => format!("-x c {} -x none", word(&unit.path)),
            false => word(&unit.path),
        };
        let files: Vec<String> = units.iter().map(unit).collect();
        let rest = format!("{} {} -o {PROGRAM} -lm", flags.join(" "), files.join(" "));
        // `std::barrier` needs C++20, under which some older code fails.
        let needs_20 = [
            "<barrier>",
            "<latch>",
            "<semaphore>",
            "jthread",
            "<span>",
            "<ranges>",
            "<format>",
        ];
        let is_20 = all
            .clone()
            .any(|it| needs_20.iter().any(|name| it.text.contains(name)));
        let (tool, standard) = match (is_cpp, is_20) {
            (false, _) => ("cc", ""),
            (true, false) => ("c++", " -std=gnu++17"),
            (true, true) => ("c++", " -std=gnu++20"),
        };
        FoundProgram::of(main, tool).compiled(format!("{tool}{standard} {rest}"))
    };
    mains.into_iter().map(candidate).collect()
}

fn go(sources: &Sources) -> Vec<FoundProgram> {
    let files = sources
        .with(&["go"])
        .filter(|it| !it.file_name().ends_with("_test.go"));
    let candidate = |main: &Source| {
        // The files of one folder are one package, with or without a `go.mod`.
        let package = files.clone().filter(|it| it.folder() == main.folder());
        let names: Vec<String> = package.map(|it| word(Path::new(&it.file_name()))).collect();
        let line = format!("go build -o {PROGRAM} {}", names.join(" "));
        FoundProgram {
            folder: main.folder().to_owned(),
            ..FoundProgram::of(main, "go").compiled(line)
        }
    };
    let mains = files
        .clone()
        .filter(|source| source.code().contains("func main("));
    mains.map(candidate).collect()
}

pub(super) fn python(sources: &Sources) -> Vec<FoundProgram> {
    let mut files: Vec<&Source> = sources.with(&["py"]).collect();
    // A program may hold its own tests, so a file counts as a test only if its path says so too.
    let is_test = |it: &Source| {
        let uses_a_framework = it.text.contains("unittest") || it.text.contains("pytest");
        uses_a_framework && it.path.to_string_lossy().to_lowercase().contains("test")
    };
    if !files.iter().all(|it| is_test(it)) {
        files.retain(|it| !is_test(it));
    }
    let has_guard = |it: &&Source| it.text.contains("__main__") && it.code().contains("__name__");
    if files.iter().any(has_guard) {
        files.retain(has_guard);
    }
    let tool = if cfg!(windows) { "python" } else { "python3" };
    let candidate = |source: &Source| FoundProgram {
        run: Some(format!("{tool} {}", word(&source.path))),
        ..FoundProgram::of(source, tool)
    };
    files.into_iter().map(candidate).collect()
}
