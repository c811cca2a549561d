//! `--source` and `--repair`.

use serde_json::Value;

use super::*;

pub const PROGRAMS: [&str; 11] = [
    "no-join",
    "join-in-loop",
    "one-barrier",
    "lost-update",
    "lock-order",
    "if-not-while",
    "barrier-reuse",
    "check-then-act",
    "stale-flag",
    "bounded-buffer",
    "own-barrier",
];

pub fn source(words: &str) -> String {
    run(&format!("lab {words} --source")).ok()
}

pub fn judged(name: &str, repair: impl AsRef<[u8]>) -> Value {
    let folder = Folder::new();
    folder.write("mine.java", repair);
    let done = folder.run(&format!("lab {name} --repair mine.java --json"));
    let judgement: Value = serde_json::from_str(&done.out).expect(&done.err);
    done.exits(i32::from(judgement["verdict"] != "mended"));
    judgement
}

#[test]
fn each_labs_own_program_is_refused_and_its_fix_is_mended() {
    for name in PROGRAMS {
        let broken = source(name);
        assert!(
            !broken.contains("//+") && !broken.contains("fix:"),
            "{broken}"
        );
        let expected = match name {
            "join-in-loop" => "serial",
            "stale-flag" => "racy",
            _ => "fails",
        };
        assert_eq!(judged(name, broken)["verdict"], expected, "{name}");
        assert_eq!(
            judged(name, source(&format!("{name} --fixed")))["verdict"],
            "mended",
            "{name}"
        );
    }
}

pub const ADD: &str = "population += mine;";

#[test]
fn a_repair_is_judged_the_same_however_it_was_saved() {
    let text = source("stale-flag");
    let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let clean = judged("stale-flag", &text);
    for saved in [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{}", text.replace("  ", "\t")).into_bytes(),
        text.replace("  ", "\u{a0} ").into_bytes(),
        utf16.flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(judged("stale-flag", saved), clean);
    }
}

#[test]
fn a_failure_on_another_board_is_replayed_by_its_command() {
    let folder = Folder::new();
    folder.write(
        "mine.java",
        source("lost-update").replace(ADD, "if (row == 0) population = 5;"),
    );
    let page = folder
        .run("lab lost-update --repair mine.java")
        .exits(1)
        .out;
    let command = page.lines().last().unwrap().replace("threadlife", "");
    assert!(command.contains("--random"), "{page}");
    assert_matches(
        &folder.run(&command).ok(),
        "An assert failed.*population is 5",
    );
}

#[test]
fn a_class_gets_a_csv_that_holds_only_text() {
    let folder = Folder::new();
    folder.write("=a.java", source("lost-update --fixed"));
    folder.write("b.java", source("lost-update"));
    folder.write("c.java", b"PK\x03\x04");
    folder.write("marks.csv", "old");
    let done = folder
        .run("lab 5 --repair =a.java b.java c.java -o marks.csv")
        .exits(1);
    assert_matches(&done.out, "1 mended, 1 fails, 1 invalid");
    let rows = r#"^"file","verdict","states","detail"\n"'=a.java","mended",\d+,.*\n"b.java","fails",.*\n"c.java","invalid",0,.*zip"#;
    assert_matches(&folder.read("marks.csv"), rows);
    assert_eq!(folder.read("marks.csv.bak"), "old");
    folder
        .run("lab 5 --repair b.java gone.java")
        .refused("gone.java");
    folder
        .run("lab in-place --repair b.java")
        .refused("no program");
}

#[test]
fn saving_a_source_keeps_the_students_work() {
    let folder = Folder::new();
    folder.write("mine.java", "my work");
    folder.run("lab lost-update --source -o mine.java").exits(0);
    assert_eq!(folder.read("mine.java"), source("lost-update"));
    assert_eq!(folder.read("mine.java.bak"), "my work");
    folder
        .run("lab mine.java --java -o mine.java")
        .refused("another name");
}

#[test]
fn a_lecturers_constants_and_helpers_judge_a_repair() {
    let lab = "final int TIMES = 2;\nint n;\nvoid add() { for (int i = 0; i < TIMES; i++) n++; }\n\
               void main() { start(() -> add()); add(); }\nint right() { return 2 * TIMES; }\nvoid check() { assert n == right(); }";
    let folder = Folder::new();
    folder.write("lab.java", lab);
    folder.write("a.java", lab.replace("TIMES = 2", "TIMES = 0"));
    folder.write("b.java", lab.replace("2 * TIMES", "n"));
    folder.write("c.java", lab.replace("void add", "synchronized void add"));
    let out = folder
        .run("lab lab.java --repair a.java b.java c.java")
        .exits(1)
        .out;
    assert_matches(&out, "a.java: fails.*b.java: fails.*c.java: mended");
}

#[test]
fn a_spurious_wake_up_is_replayed_by_the_printed_command() {
    let folder = Folder::new();
    folder.write(
        "mine.java",
        source("bounded-buffer --fixed").replace("while (", "if ("),
    );
    let page = folder.run("lab 11 --repair mine.java").exits(1).out;
    let command = page.lines().last().unwrap().replace("threadlife", "");
    assert_matches(
        &folder.run(&format!("{command} --json")).ok(),
        r#""failed":true"#,
    );
    let twice = "if (round == mine) wait();\n  if (round == mine) {";
    folder.write(
        "mine.java",
        source("if-not-while").replace("if (round == mine) {", twice),
    );
    let page = folder.run("lab 7 --repair mine.java").exits(1).out;
    let command = page.lines().last().unwrap().replace("threadlife", "");
    assert!(command.contains("--spurious any"), "{page}");
    assert_matches(&folder.run(&command).ok(), "woke with no notify");
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_rows_that_are_finished() {
    use std::io::{BufRead, BufReader};

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    let folder = Folder::new();
    folder.write("a.java", source("lost-update"));
    folder.write(
        "slow.java",
        source("lost-update").replace(
            ADD,
            "while (ROWS > 0) synchronized (this) { population++; }",
        ),
    );
    let mut running = folder.start("lab 5 --repair a.java slow.java --max-states 1e9 -o marks.csv");
    let mut first = String::new();
    BufReader::new(running.0.stdout.as_mut().unwrap())
        .read_line(&mut first)
        .unwrap();
    kill(Pid::from_raw(running.0.id() as i32), Signal::SIGINT).unwrap();
    assert_matches(
        &running.finish().exits(130).err,
        "interrupted after [0-9,]+ states of slow.java.*marks.csv",
    );
    assert_matches(
        &folder.read("marks.csv"),
        r#"^"file".*\n"a.java","fails",[^\n]*\n$"#,
    );
}

#[test]
fn a_lecturers_parallel_setting_is_judged_by_what_the_call_does() {
    let judge = |lab: &str, repair: String| {
        let folder = Folder::new();
        folder.write("lab.java", lab);
        folder.write("a.java", repair);
        let out = folder.run("lab lab.java --repair a.java").out;
        out.lines().next().unwrap().replace("a.java: ", "")
    };
    // The call changes shared state, and there is no board.
    let lab = "// parallel: eat\nint[] meals = new int[2];\nvoid eat(int n) { meals[n]++; }\n\
               void dine(int n) { eat(n); }\nvoid main() { start(() -> dine(0)); dine(1); }";
    assert_eq!(judge(lab, lab.to_owned()), "mended");
    assert_eq!(
        judge(lab, lab.replace("void dine", "synchronized void dine")),
        "serial"
    );

    // The call only reads the board, and the lab has no fix.
    let lab = source("lost-update")
        .replace("parallel: countLive", "parallel: own")
        .replace("= countLive(grid[row])", "= own(row)")
        + "int own(int row) { return countLive(grid[row]); }";
    let with = |statement: &str| judge(&lab, lab.replace(ADD, statement));
    assert_eq!(
        with("synchronized (this) { population += mine; }"),
        "mended"
    );
    assert_eq!(
        with("synchronized (this) { population += own(row); }"),
        "serial"
    );

    // The lab works only at its own width.
    let lab = source("lost-update").replace(
        "  int mine",
        "  assert grid[row][2] || true; int[] a = new int[3]; a[COLUMNS - 1] = 1;\n  int mine",
    );
    assert_eq!(
        judge(
            &lab,
            lab.replace(ADD, "synchronized (this) { population += mine; }")
        ),
        "mended"
    );
}

#[test]
fn a_repair_cannot_change_a_labs_table_of_expected_values() {
    let lab = "final int[] want = {2}; int[] got = {0};\nvoid main() { got[0] = 1; }\nvoid check() { assert same(got, want); }";
    let folder = Folder::new();
    folder.write("lab.java", lab);
    folder.write("a.java", lab.replace("{2}", "{1}"));
    folder.write("b.java", lab.replace("= 1;", "= 2;"));
    let out = folder.run("lab lab.java --repair a.java b.java").out;
    assert_matches(&out, "a.java: fails.*b.java: mended");
}

#[test]
fn a_lecturer_is_told_of_a_fix_that_is_not_mended_and_it_excuses_no_one() {
    let wrong_fix = "// generations: 1\nint n;\nvoid main() {\n//+ n = min(ROWS, 3);\n}\nvoid check() { assert n == ROWS; }";
    let folder = Folder::new();
    folder.write("lab.java", wrong_fix);
    folder.write("a.java", wrong_fix.replace("//+ ", ""));
    let done = folder.run("lab lab.java --repair a.java").exits(1);
    assert_matches(&done.err, "not tried on .*the lab's own fix is `fails`");
    assert_matches(&done.out, "^a.java: fails");
}
