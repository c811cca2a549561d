//! A program as a whole Java file, for real threads.
//!
//! The lab's text goes into an inner class of `Lab.java`. Java looks there first for a name, so the
//! program's own names hide those for Life, just as they do in the compiler.

use super::code::Program;
use crate::life::{Edges, Grid, World};

const TEMPLATE: &str = include_str!("Lab.java");

/// Returns the text of `Lab.java`. With `runs`, the Java program repeats the lab and counts the
/// failures.
pub(crate) fn whole_java_program(
    program: &Program,
    start: &Grid,
    world: World,
    generations: u64,
    runs: Option<u64>,
) -> String {
    let rule = world.laws.rule;
    let first_threads = match program.main {
        Some(_) => "startFirstThread(\"main\", 1, () -> program.main());",
        None => {
            "for (int row = 0; row < ROWS; row++) {\n        int own = row;\n        \
             startFirstThread(\"worker-\" + row, ROWS, () -> program.work(own));\n      }"
        }
    };
    let check = if program.has_check() {
        "program.check();"
    } else {
        "// There is no check."
    };
    let java_runs = runs.unwrap_or(1).min(i64::MAX as u64);
    let end = "// The lab's file ends here.";
    let java = TEMPLATE
        .replace("{\".X.\", \".X.\", \".X.\"}", &rows(start))
        .replace("GENERATIONS = 1;", &format!("GENERATIONS = {generations};"))
        .replace(
            "TORUS = false",
            &format!("TORUS = {}", world.edges == Edges::Torus),
        )
        .replace("BORN = \"3\"", &format!("BORN = \"{}\"", rule.birth))
        .replace(
            "SURVIVES = \"23\"",
            &format!("SURVIVES = \"{}\"", rule.survival),
        )
        .replace("RUNS = 1L", &format!("RUNS = {java_runs}L"))
        .replace(
            "COUNTS_FAILURES = false",
            &format!("COUNTS_FAILURES = {}", runs.is_some()),
        )
        .replace(
            "GOES_ON_FOR_EVER = false",
            &format!("GOES_ON_FOR_EVER = {}", program.goes_on_for_ever()),
        )
        .replace("// The first threads start here.", first_threads)
        .replace("// The check runs here.", check)
        .replace(end, &format!("{}\n{end}", with_throws(program).trim_end()));
    in_ascii(&java)
}

fn rows(board: &Grid) -> String {
    let mut text = "{\n".to_owned();
    for row in board.rows() {
        let cells: String = row
            .iter()
            .map(|state| if state.is_alive() { 'X' } else { '.' })
            .collect();
        text += &format!("    \"{cells}\",\n");
    }
    text + "  }"
}

/// Returns the program's text with a `throws` clause on every method, since any method may wait.
fn with_throws(program: &Program) -> String {
    let mut places: Vec<usize> = program
        .methods
        .iter()
        .map(|method| method.end_of_heading)
        .collect();
    places.sort();
    let mut text = program.text.clone();
    for place in places.into_iter().rev() {
        text.insert_str(place, " throws Exception");
    }
    text
}

/// Escapes all but printable ASCII, so that the file compiles under any encoding that `javac` expects,
/// and cannot send control codes to a terminal.
fn in_ascii(java: &str) -> String {
    let mut ascii = String::new();
    for unit in java.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ (b'\n' | b'\t' | b' '..=b'~')) => ascii.push(byte.into()),
            _ => ascii += &format!("\\u{unit:04x}"),
        }
    }
    ascii
}
