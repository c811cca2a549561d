//! The submissions here are lines of `sh` around our own binary. A racy one fails by a counter.

#[cfg(target_os = "linux")]
mod apart;
mod causes;
mod choices;
mod course;
mod downloads;
mod languages;
#[cfg(target_os = "linux")]
mod limits;
mod real_programs;
mod reports;
mod requirements;
mod running;
mod sandbox;
mod verdicts;

use std::fs;

use crate::harness::*;

/// `life BOARD COUNT FLAGS...` is a right program, and `$run` counts the runs from 1.
fn script(body: &str) -> String {
    format!(
        "life() {{ b=$1; g=$2; shift 2; '{BINARY}' \"$b\" -g \"$g\" --engine sequential \"$@\"; }}\n\
         run=0; [ -f runs ] && read run < runs; run=$((run + 1)); echo $run > runs\n\
         {body}\n"
    )
}

fn submission(folder: &Folder, name: &str, body: &str) {
    fs::create_dir_all(folder.path(name)).unwrap();
    folder.write(&format!("{name}/life.sh"), script(body));
}

/// Lets a submission use our binary, and fixes the seed. Only Linux has a sandbox.
#[cfg(target_os = "linux")]
macro_rules! allow {
    () => {
        concat!("--seed 1 --allow '", env!("CARGO_BIN_EXE_threadlife"), "'")
    };
}
#[cfg(not(target_os = "linux"))]
macro_rules! allow {
    () => {
        "--seed 1 --no-sandbox"
    };
}

const ALLOW: &str = allow!();
const GRADE: &str = concat!("grade --run 'sh life.sh {board} {generations}' ", allow!());
const RIGHT: &str = r#"life "$1" $2"#;
const WRAPS: &str = r#"life "$1" $2 --edges torus"#;

/// With one round of repeats, unless `flags` asks for more.
fn grade(body: &str, flags: &str) -> Finished {
    let folder = Folder::new();
    submission(&folder, "work", body);
    let repeat = if flags.contains("--repeat") {
        ""
    } else {
        "--repeat 1"
    };
    folder.run(&format!("{GRADE} work {repeat} {flags}"))
}

/// The page on one line, since it is wrapped.
fn prose(finished: Finished, code: i32) -> String {
    let out = finished.exits(code).out;
    out.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Those that a program may run on, whatever quota it has.
#[cfg(target_os = "linux")]
fn cores() -> usize {
    let count = Folder::new().shell("nproc").finish().ok();
    count.trim().parse().unwrap()
}
