//! A user's own programs, and the textbook's results for them.

use serde_json::{Value, json};

use super::*;

pub const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/labs");
/// The same examples, as the inside of a class.
const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/labs");

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{EXAMPLES}/{name}.java")).unwrap()
}

pub fn result(text: &str, words: &str) -> Value {
    let folder = Folder::new();
    folder.write("p.java", text);
    serde_json::from_str(&folder.run(&format!("lab p.java {words} --json")).ok()).unwrap()
}

/// With all white space as single spaces.
pub fn page(text: &str, words: &str) -> String {
    let folder = Folder::new();
    folder.write("p.java", text);
    let printed = folder.run(&format!("lab p.java {words}")).ok();
    printed.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn classic_problems_fail_as_the_textbook_says_and_their_fixes_do_not() {
    let expected = [
        ("peterson", json!("wrong")),
        ("two-flags", json!("endless")),
        ("philosophers", json!("deadlock")),
        ("producer-consumer", json!("deadlock")),
        ("stolen-item", json!("wrong")),
        ("readers-writers", json!("wrong")),
        ("pipeline", json!("deadlock")),
        ("double-checked", Value::Null),
        ("counter", Value::Null),
    ];
    assert_eq!(std::fs::read_dir(EXAMPLES).unwrap().count(), expected.len());
    let both_forms = |(name, failure): &(&'static str, Value)| {
        let released = std::fs::read_to_string(format!("{RELEASED}/{name}.java")).unwrap();
        [example(name), released].map(|text| (*name, failure.clone(), text))
    };
    for (name, failure, text) in expected.iter().flat_map(both_forms) {
        let broken = result(&text, "--all");
        assert_eq!(broken["failure"], failure, "{name}");
        match broken["schedule"].as_str() {
            Some(list) => assert_eq!(
                result(&text, &format!("--schedule '{list}'"))["failure"],
                failure
            ),
            None => assert_ne!(broken["races"], json!([]), "{name}"),
        }
        let fixed = result(&text, "--all --fixed");
        assert_eq!(
            [&fixed["failure"], &fixed["complete"], &fixed["races"]],
            [&Value::Null, &json!(true), &json!([])],
            "{name}"
        );
    }
}

/// The least is 2, and not 5: each thread can undo nearly all of the other's work.
#[test]
fn two_counting_threads_can_print_anything_from_2_to_10() {
    let found = result(&example("counter"), "--all");
    let mut outputs: Vec<String> = (2..=10).map(|count| format!("{count}\n")).collect();
    outputs.sort();
    assert_eq!(found["outputs"], json!(outputs));
    assert_eq!(
        found["races"],
        json!([{"variable": "count", "lines": [9, 9]}])
    );
}

#[test]
fn peterson_with_plain_fields_never_fails_here_but_races() {
    let found = result(
        &example("peterson").replace("volatile ", ""),
        "--all --fixed",
    );
    let races = found["races"].as_array().unwrap().iter();
    let mut variables: Vec<&str> = races
        .map(|race| race["variable"].as_str().unwrap())
        .collect();
    variables.dedup();
    assert_eq!(
        (&found["failed"], variables),
        (&json!(false), vec!["turn", "wants0", "wants1"])
    );
}

#[test]
fn an_endless_run_is_told_from_one_that_only_meets_the_limit() {
    let waits = "volatile boolean go;\nvoid main() {\nwhile (!go) { }\n}";
    assert_eq!(result(waits, "--seed 1")["failure"], "endless");
    // Its garbage must not make each pass look like a new state.
    let allocates = "int[] a;\nvoid main() {\nwhile (ROWS > 0) a = new int[3];\n}";
    assert_eq!(result(allocates, "--all")["failure"], "endless");
    let counts = result(
        "int n; void main() { while (true) n++; }",
        "--all --max-states 100",
    );
    assert_eq!(
        [&counts["failure"], &counts["complete"], &counts["outputs"]],
        [&Value::Null, &json!(false), &Value::Null]
    );
}

#[test]
fn a_thread_is_named_after_its_call() {
    let text = "int n; void move(int a, boolean b) { n = a; } void main() { start(() -> move(1 + 1, true)); }";
    assert_eq!(
        result(text, "--schedule 'main move(2, true)'")["schedule"],
        "main,move(2,true)"
    );
}

#[test]
fn a_mistake_is_shown_under_its_line_and_cannot_drive_the_terminal() {
    let folder = Folder::new();
    folder.write("p.java", "void main() {\n  int x = y; // \x1b[2J\n}");
    let error = folder.run("lab p.java").exits(2).err;
    assert_matches(
        &error,
        r"p.java:2:11.*2 \|   int x = y;.*\|           \^\n.*help: declare",
    );
    assert!(!error.contains('\x1b'));
    folder.write("p.java", "// paralel: work\nvoid main() { }");
    folder.run("lab p.java").refused("did you mean `parallel`");
}
