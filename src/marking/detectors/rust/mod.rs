//! The detector for Rust only counts the threads and reads the panics, since the compiler itself refuses a data race.

use std::path::Path;

use super::detector::{Evidence, RaceDetector, RaceSearch};
use super::kit::Kit;
use super::report::{Crash, CrashKind, DetectorReport};
use super::report_file::safe;
use super::steps;
use super::tools::{self, Tool};
use crate::marking::submission::Sources;
use crate::marking::submission::sources::{Source, tokens};
use crate::marking::workspace::Workspace;
use crate::words::as_text;

pub(super) static DETECTOR: RaceDetector = RaceDetector {
    language: "Rust",
    needs_own_build: true,
    install,
    prepare_run: |_, _| {},
    read,
    search: RaceSearch::Compiler,
    most_runs: 1,
};

const RUSTC: Tool = Tool {
    usual_names: &["rustc"],
    is_also_named: |_| false,
    script: include_str!("rustc.sh"),
};

/// Each way to ask for the number of cores, with the code that we append to make the answer at least
/// four.
const AT_LEAST_FOUR_CORES: [(&str, &str); 2] = [
    (
        "available_parallelism()",
        ".map(|cores| cores.max(std::num::NonZeroUsize::new(4).unwrap()))",
    ),
    ("num_cpus::get()", ".max(4)"),
];

fn install(workspace: &Workspace, kit: &mut Kit) -> Result<(), String> {
    RUSTC.replace(workspace, kit)?;
    kit.set("RAYON_NUM_THREADS", "4");
    // Cargo does not look for the compiler on `PATH`.
    kit.set("RUSTC", kit.folder.join("rustc"));
    steps::install(kit, include_str!("hooks.c"), &["pthread_create"])?;
    // On a machine with one core, a program that starts a thread for each core would look serial.
    tools::edit_files(
        workspace,
        |file| file.extension().is_some_and(|it| it == "rs") && !is_a_library(file),
        with_four_cores,
    )
}

fn read(evidence: &Evidence) -> DetectorReport {
    let mut seen = evidence.own_report();
    // A panic prints `thread 'main' panicked at src/main.rs:5:9:`, and its message on the next line.
    let lines: Vec<&str> = evidence.errors.lines().collect();
    for two in lines.windows(2) {
        if let Some((thread, place)) = two[0].split_once(" panicked at ") {
            seen.crashes.push(Crash {
                thread: match thread.split('\'').nth(1) {
                    Some("<unnamed>") | None => "a thread".to_owned(),
                    Some(name) => safe(name),
                },
                kind: CrashKind::Fatal,
                error: safe(&format!("panic: {}", two[1])),
                line: evidence.code.line_in(place),
            });
        }
    }
    seen
}

fn with_four_cores(source: &str) -> String {
    let mut source = source.to_owned();
    for (question, raise) in AT_LEAST_FOUR_CORES {
        source = source.replace(question, &format!("{question}{raise}"));
    }
    source
}

/// Returns `true` for a file in `vendor`, where `cargo vendor` puts other people's crates. Their
/// `unsafe` code is not held against the student.
fn is_a_library(file: &Path) -> bool {
    file.iter().any(|folder| folder == "vendor")
}

/// Returns the name of the first of the student's own files that has `unsafe` code.
pub(in crate::marking) fn file_with_unsafe(sources: &Sources) -> Option<String> {
    let has_unsafe = |source: &&Source| tokens(&source.code()).contains(&"unsafe");
    let mut own = sources.with(&["rs"]).filter(|it| !is_a_library(&it.path));
    Some(as_text(&own.find(has_unsafe)?.file_name()))
}
