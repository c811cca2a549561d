//! A program as a whole Java file, for real threads.
//!
//! The program's text goes into a class inside `LabRun`, in `Lab.java`. Java looks there first for a
//! name, so the program's own names hide those for Life, just as they do in the compiler.

use std::ops::Range;

use super::program::Program;
use super::syntax::SourceFile;
use super::syntax::tree::Member;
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
    let file = SourceFile::parse(program.text()).expect("the program has been compiled");
    let has_statics =
        !file.is_the_inside_of_a_class() || file.mentions(&["static", "enum", "interface"]);
    let rule = world.laws.rule;
    let settings = [
        ("{\".X.\", \".X.\", \".X.\"}", rows(start)),
        ("GENERATIONS = 1;", format!("GENERATIONS = {generations};")),
        (
            "TORUS = false",
            format!("TORUS = {}", world.edges == Edges::Torus),
        ),
        ("BORN = \"3\"", format!("BORN = \"{}\"", rule.birth)),
        (
            "SURVIVES = \"23\"",
            format!("SURVIVES = \"{}\"", rule.survival),
        ),
        (
            "RUNS = 1L",
            format!("RUNS = {}L", runs.unwrap_or(1).min(i64::MAX as u64)),
        ),
        (
            "COUNTS_FAILURES = false",
            format!("COUNTS_FAILURES = {}", runs.is_some()),
        ),
        (
            "GOES_ON_FOR_EVER = false",
            format!("GOES_ON_FOR_EVER = {}", program.goes_on_for_ever()),
        ),
        (
            "HAS_STATICS = false",
            format!("HAS_STATICS = {has_statics}"),
        ),
        (
            "/*static*/ ",
            if has_statics { "static " } else { "" }.to_owned(),
        ),
    ];
    let mut java = TEMPLATE.to_owned();
    for (old, new) in settings {
        java = java.replace(old, &new);
    }
    // A class cannot have the name of a class around it.
    let mut holder = "Program".to_owned();
    while file.mentions(&[&holder]) {
        holder.push('_');
    }
    let check = if program.has_check() {
        "own.check();"
    } else {
        "// There is no check."
    };
    let java = java
        .replace("Program", &holder)
        .replace(
            "// The first threads start here.",
            &first_threads(program, &holder),
        )
        .replace("// The check runs here.", check);
    let (top, rest) = java
        .split_once("// The lab's imports go here.\n")
        .unwrap_or_default();
    let (before, after) = rest.split_at(
        rest.find("// The lab's file ends here.")
            .unwrap_or_default(),
    );
    let imports = &file.text[file.imports.clone()];
    in_ascii(&format!(
        "{top}{imports}\n{before}{}\n{after}",
        nested(program, &file).trim_end()
    ))
}

fn first_threads(program: &Program, holder: &str) -> String {
    let class = Vec::from_iter(
        [holder]
            .into_iter()
            .chain(program.main_class.iter().map(String::as_str)),
    )
    .join(".");
    let made = format!("{class} own = new {class}();\n    program = own;\n    ");
    match program.entries.main {
        _ if program.main_is_static => {
            format!("startFirstThread(\"main\", 1, () -> {class}.main(new String[0]));")
        }
        _ if program.is_whole_file() => {
            format!("startFirstThread(\"main\", 1, () -> new {class}().main(new String[0]));")
        }
        Some(_) => made + "startFirstThread(\"main\", 1, () -> own.main());",
        None => {
            made + "for (int row = 0; row < ROWS; row++) {\n      int mine = row;\n      \
                    startFirstThread(\"worker-\" + row, ROWS, () -> own.work(mine));\n    }"
        }
    }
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

/// Returns the program's text, changed so that it can stand inside a class.
fn nested(program: &Program, file: &SourceFile) -> String {
    let mut edits: Vec<(Range<usize>, &str)> =
        vec![(file.package.clone(), ""), (file.imports.clone(), "")];
    let mut members_of_the_lab = &file.members;
    for member in &file.members {
        if let (Member::Class(class), false) = (member, file.is_the_inside_of_a_class()) {
            edits.extend(
                (!class.modifiers.has("static")).then_some((class.start..class.start, "static ")),
            );
            if program.main_class == [class.name.text] {
                members_of_the_lab = &class.members;
            }
        }
    }
    // A lab's own methods may wait with no `throws` and no `catch`.
    for member in members_of_the_lab
        .iter()
        .filter(|_| !program.is_whole_file())
    {
        if let Member::Method(method) = member
            && let (Some(_), Some(body)) = (&method.result, &method.body)
        {
            edits.push((body.span.start..body.span.start, "{ try "));
            edits.push((
                body.span.end..body.span.end,
                " catch (Exception e$) { throw unchecked(e$); } }",
            ));
        }
    }
    edits.sort_by_key(|(place, _)| place.start);
    let mut text = file.text.to_owned();
    for (place, new) in edits.into_iter().rev() {
        text.replace_range(place, new);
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
