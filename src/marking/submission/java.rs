//! Finding the `main` of a Java program, in any package or folder.

use std::path::{Path, PathBuf};

use super::sources::{Source, Sources, tokens, word};
use crate::host::shell::quote;

const KINDS: [&str; 4] = ["class", "enum", "interface", "record"];

/// Returns the Java files to compile. Tests are left out, since the grader has no JUnit.
pub(super) fn own_files(sources: &Sources) -> impl Iterator<Item = &Source> + Clone {
    let files = sources.with(&["java"]);
    files.filter(|it| !it.text.contains("org.junit") && !it.is_named(&["module-info.java"]))
}

/// Returns the class path: the folder `classes`, and the jars that were handed in.
fn class_path(classes: &Path, sources: &Sources) -> String {
    let jars = sources.with(&["jar"]).map(|jar| word(&jar.path));
    let paths: Vec<String> = [word(classes)].into_iter().chain(jars).collect();
    paths.join(if cfg!(windows) { ";" } else { ":" })
}

/// Returns the command that compiles the sources into the folder `classes`.
pub(super) fn build(classes: &Path, sources: &Sources) -> String {
    let files = own_files(sources);
    // With no `-encoding`, Java 17 uses the locale's encoding, and may fail on an accent in a comment.
    let encoding = match files.clone().any(|it| it.text.contains('\u{fffd}')) {
        true => "ISO-8859-1",
        false => "UTF-8",
    };
    let files: Vec<String> = files.map(|source| word(&source.path)).collect();
    let libraries = class_path(Path::new("."), sources);
    format!(
        "javac -encoding {encoding} -cp {libraries} -d {} {}",
        word(classes),
        files.join(" ")
    )
}

pub(super) fn run(classes: &Path, class: &str, sources: &Sources) -> String {
    format!("java -cp {} {}", class_path(classes, sources), quote(class))
}

/// Finds the file of `class` among the `files`, and returns the folder to put on the class path for it.
pub(super) fn root_of(class: &str, files: &[PathBuf]) -> Option<PathBuf> {
    let name = PathBuf::from(class.replace('.', "/") + ".class");
    let file = files.iter().find(|file| file.ends_with(&name))?;
    Some(file.ancestors().nth(name.iter().count())?.to_owned())
}

/// Returns the full names of the classes that have a `main`.
pub(super) fn main_classes(sources: &Sources) -> Vec<String> {
    own_files(sources).flat_map(main_classes_in).collect()
}

pub(super) fn main_classes_in(source: &Source) -> Vec<String> {
    let code = source.code();
    let tokens = tokens(&code);
    let mut package = String::new();
    // For each open brace, the name of the class whose body the brace begins, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let mut next_class = None;
    let mut found = Vec::new();
    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", ..] if open.is_empty() => {
                let name = tokens[at + 1..].iter().take_while(|&&token| token != ";");
                package = name.copied().chain(["."]).collect();
            }
            [kind, name, ..] if KINDS.contains(&kind) && name.starts_with(char::is_alphabetic) => {
                next_class = Some(name);
            }
            [";", ..] => next_class = None,
            ["{", ..] => open.push(next_class.take()),
            ["}", ..] => drop(open.pop()),
            ["void", "main", "(", ..] => {
                let classes: Vec<&str> = open.iter().flatten().copied().collect();
                found.push(match classes[..] {
                    // Java 25 accepts a `main` outside any class, and names the class after the file.
                    [] => source.file_name().replace(".java", ""),
                    _ => format!("{package}{}", classes.join("$")),
                });
            }
            _ => {}
        }
    }
    found.dedup();
    found
}

/// Returns the simple name of each class, interface, enum and record that the code declares.
pub(super) fn declared_in<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let declarations = tokens.windows(2).filter(|two| KINDS.contains(&two[0]));
    declarations.map(|two| two[1]).collect()
}
